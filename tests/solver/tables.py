"""Deals and positions that the solver's tests share."""

from functools import cache

from games.rules import RANKS, Pile, Position
from games.solver import solve
from games.solver.trials import openings


def deal(suits, layout="bicycle", index=0):
    return openings(suits, layout, index + 1, "tests")[index]


@cache
def first_win(suits):
    """The solver's line for `deal(suits)`, for the tests that only begin from it."""
    return solve(deal(suits)).line


def run(high, low, suit="S"):
    """`run("9", "7")` is `9S 8S 7S`."""
    return " ".join(rank + suit for rank in RANKS[RANKS.index(low) : RANKS.index(high) + 1][::-1])


def after(position, line):
    for play in line:
        position = position.after(play)
    return position


def with_hidden_cards_shuffled(position, random):
    hidden = [card for pile in position.piles for card in pile.down] + list(position.stock)
    random.shuffle(hidden)
    piles = tuple(Pile(tuple(hidden.pop() for _ in down), up) for down, up in position.piles)
    return Position(piles, tuple(hidden), position.removed)

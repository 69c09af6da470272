"""Positions drawn as text: a pile is `face-down cards | face-up cards`, bottom first."""

from games.rules import PILES, Pile, Position


def pile(text):
    down, _, up = text.rpartition("|")
    return Pile(tuple(down.split()), tuple(up.split()))


def position(*piles, stock="", runs=0):
    """Piles that are not drawn hold one Ace, which nothing can go on."""
    padded = [*piles, *["AD"] * (PILES - len(piles))]
    return Position(tuple(map(pile, padded)), tuple(stock.split()), "S" * runs)

"""Finding a win: wider and wider attempts until one succeeds or the budget is spent."""

from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple

from games.rules import Play, Position, wins
from games.solver.budget import Budget, OutOfBudget
from games.solver.cost import Weights
from games.solver.stages import WIDEST, Attempt, Style
from games.solver.styles import WINNING

_NARROWEST = 16
_WIDTHS = (WIDEST // _NARROWEST).bit_length()


class Outcome(NamedTuple):
    line: tuple[Play, ...] | None
    """None is "unknown": the search is not exhaustive, so it never shows that there is no win."""
    scored: int


def solve(position: Position, *, budget: int = 200_000, seconds: float | None = None) -> Outcome:
    """The first win found within `budget` scored positions and, if given, `seconds`."""
    if position.won:
        return Outcome((), 0)
    allowance, line = Budget(budget, seconds), None
    with suppress(OutOfBudget):
        line = _first_win(position, allowance)
    return Outcome(None if line is None else proven(position, line), allowance.scored)


def proven(position: Position, line: tuple[Play, ...]) -> tuple[Play, ...]:
    """The line, once the rules engine has agreed that it wins."""
    if not wins(position, line):
        raise AssertionError("The solver and the rules engine disagree about a line.")
    return line


def _first_win(position: Position, budget: Budget) -> tuple[Play, ...] | None:
    every_split = False
    for tries in count():
        laps, doublings = divmod(tries, _WIDTHS)
        style = _varied(WINNING, Random(tries)) if laps else WINNING
        attempt = Attempt(style, _NARROWEST << doublings, budget, every_split or laps % 2 == 1)
        if line := attempt.win(position):
            return line
        if not attempt.crowded:
            if attempt.every_split:
                break
            every_split = True
    return None


def _varied(style: Style, random: Random) -> Style:
    """Other weights nearby, for when the widest beam has failed with the usual ones."""

    def vary(weights: Weights) -> Weights:
        return Weights(*(int(weight * (0.5 + random.random())) for weight in weights))

    return style._replace(early=vary(style.early), late=vary(style.late), ending=vary(style.ending))

"""How hard a deal feels, from how a player who sees only the view fares on it."""

from bisect import bisect
from random import Random

from games.rules import DealRow, Position, table_view
from games.rules.position import RUNS_TO_WIN
from games.solver.planning import Aim, Effort, plan

_GAMES = 32
_HASTY = Effort(width=8, patience=3, positions=1000)
_THRESHOLDS = {
    (1, "bicycle"): (118, 123, 129, 137),
    (1, "classic"): (119, 125, 133, 171),
    (2, "bicycle"): (171, 210, 260, 361),
    (2, "classic"): (209, 260, 334, 395),
    (4, "bicycle"): (385, 412, 426, 452),
    (4, "classic"): (415, 436, 449, 469),
}
"""The quintiles of `trouble` over shuffled deals. `spider bench_hints` prints them afresh."""
_LOSS = 250
"""More than the moves of nearly any win."""


def difficulty(position: Position, suits: int, layout: str) -> int:
    """1 to 5 among the deals of its suits and layout, each grade holding about a fifth."""
    return grade(trouble(position), suits, layout)


def grade(measured: float, suits: int, layout: str) -> int:
    return 1 + bisect(_THRESHOLDS[suits, layout], measured)


def trouble(position: Position, *, seed: int = 0) -> float:
    """The mean over some games of the moves of a win, or of how far short a loss fell."""
    random = Random(seed)
    return sum(_game(position, random) for _ in range(_GAMES)) / _GAMES


def _game(position: Position, random: Random) -> float:
    """For speed the player keeps to a plan until a card turns up."""
    moves = 0
    while not position.won:
        aim, line, *_ = plan(table_view(position), _HASTY, random)
        if aim is Aim.TIDY and not line:
            return _LOSS + 5 * position.down + 10 * (RUNS_TO_WIN - position.runs)
        down = position.down
        for move in line:
            position, moves = position.after(move), moves + 1
            if position.down < down:
                break
        else:
            if aim is Aim.DEAL:
                position = position.after(DealRow())
    return moves

"""How hard a deal feels, from how a player who sees only the view fares on it."""

from bisect import bisect
from random import Random

from games.rules import DealRow, Position, table_view
from games.solver.planning import Aim, Effort, plan

_GAMES = 16
_HASTY = Effort(width=8, patience=3, positions=1000)
_THRESHOLDS = {
    (1, "bicycle"): (120, 130, 140, 160),
    (1, "classic"): (120, 130, 140, 160),
    (2, "bicycle"): (250, 280, 310, 340),
    (2, "classic"): (250, 280, 310, 340),
    (4, "bicycle"): (380, 390, 400, 410),
    (4, "classic"): (380, 390, 400, 410),
}


def difficulty(position: Position, suits: int, layout: str) -> int:
    """1 to 5 among the deals of its suits and layout, each grade holding about a fifth."""
    return grade(trouble(position), suits, layout)


def grade(measured: float, suits: int, layout: str) -> int:
    return 1 + bisect(_THRESHOLDS[suits, layout], measured)


def trouble(position: Position, *, seed: int = 0) -> float:
    random = Random(seed)
    return sum(_game(position, random) for _ in range(_GAMES)) / _GAMES


def _game(position: Position, random: Random) -> float:
    moves = 0
    while not position.won:
        aim, line, *_ = plan(table_view(position), _HASTY, random)
        if aim is Aim.TIDY and not line:
            return 250 + 5 * position.down + 10 * (8 - position.runs)
        down = position.down
        for move in line:
            position, moves = position.after(move), moves + 1
            if position.down < down:
                break
        else:
            if aim is Aim.DEAL:
                position = position.after(DealRow())
    return moves

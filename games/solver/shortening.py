"""Looking for a shorter win than a known one, with weights that make every move dear."""

from collections.abc import Sequence
from contextlib import suppress

from games.rules import DealRow, Play, Position, suit, wins
from games.solver.budget import Budget, OutOfBudget
from games.solver.search import proven
from games.solver.stages import WIDEST, Attempt
from games.solver.styles import BRISK

DEFAULT_BUDGET = 500_000
_NARROWEST = 24


def shorten(
    position: Position,
    line: Sequence[Play],
    *,
    budget: int | None = None,
    seconds: float | None = None,
) -> tuple[Play, ...]:
    """A win that is no longer than `line`, which must be one. It is repeatable given a `budget`."""
    if not wins(position, line):
        raise ValueError("Only a winning line can be shortened.")
    if budget is None and seconds is None:
        budget = DEFAULT_BUDGET
    shortener = _Shortener(position, _without_detours(position, line), Budget(budget, seconds))
    with suppress(OutOfBudget):
        shortener.run()
    return proven(position, shortener.line)


class _Shortener:
    def __init__(self, position: Position, line: tuple[Play, ...], budget: Budget) -> None:
        self.position = position
        self.line = line
        self.budget = budget
        piles = [card for down, up in position.piles for card in down + up]
        suits = len({*position.removed, *map(suit, [*piles, *position.stock])})
        self.style = BRISK[4 if suits > 2 else suits]

    def run(self) -> None:
        effort = self.retry(0, _NARROWEST)
        width = min(WIDEST, int(0.7 * self.budget.left() / effort))
        if width > _NARROWEST:
            effort = self.retry(0, width)
        for start in [i + 1 for i, play in enumerate(self.line) if isinstance(play, DealRow)][::-1]:
            self.retry(start, max(width, _NARROWEST))

    def retry(self, start: int, width: int) -> float:
        position, before = self.position, self.budget.scored
        for play in self.line[:start]:
            position = position.after(play)
        attempt = Attempt(self.style, width, self.budget)
        ending = attempt.win(position, under=len(self.line) - start)
        if ending is not None:
            self.line = self.line[:start] + ending
        return max(1, self.budget.scored - before) / width


def _without_detours(position: Position, line: Sequence[Play]) -> tuple[Play, ...]:
    """The line less every stretch that comes back to a position."""
    positions = [position]
    for play in line:
        positions.append(positions[-1].after(play))
    last_visit = {reached: index for index, reached in enumerate(positions)}
    plays, index = [], last_visit[position]
    while index < len(line):
        plays.append(line[index])
        index = last_visit[positions[index + 1]]
    return tuple(plays)

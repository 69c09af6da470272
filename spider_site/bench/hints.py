"""`spider bench_hints`: how the hints play, and how even and repeatable the difficulty is."""

import time
from collections.abc import Iterator
from statistics import median, quantiles

from tqdm import tqdm

from games.rules import Position
from games.solver.grading import grade, trouble
from games.solver.trials import KINDS, follow_hints, openings
from spider_site.bench.markdown import table


def report(played: int, graded: int, seed: str) -> Iterator[str]:
    if played:
        head = "suits", "layout", "won", "median moves of a win", "mean CPU ms a hint", "slowest"
        yield from table(head, ((*kind, *_games(openings(*kind, played, seed))) for kind in KINDS))
    if graded:
        names = "grades 1 to 5", "same again", "within one", "slowest CPU s", "quintiles"
        rows = ((*kind, *_grades(openings(*kind, graded, seed), *kind)) for kind in KINDS)
        yield from table(("suits", "layout", *names), rows)


def _games(deals: list[Position]) -> list[str]:
    lengths, times = [], []
    for start in tqdm(deals, unit="game", disable=None, leave=False):
        began = time.process_time()
        for moves, position in enumerate(follow_hints(start), start=1):
            times.append(time.process_time() - began)
            began = time.process_time()
            if position.won:
                lengths.append(moves)
        times.append(time.process_time() - began)
    return [
        f"{len(lengths)}/{len(deals)}",
        f"{median(lengths):g}" if lengths else "-",
        f"{1000 * sum(times) / len(times):.1f}",
        f"{1000 * max(times):.0f}",
    ]


def _grades(deals: list[Position], suits: int, layout: str) -> list[str]:
    """Each deal is graded as the dealer would, and again with other randomness."""
    troubles, times, grades, gaps = [], [], [], []
    for position in tqdm(deals, unit="deal", disable=None, leave=False):
        began = time.process_time()
        troubles.append(trouble(position))
        times.append(time.process_time() - began)
        grades.append(grade(troubles[-1], suits, layout))
        gaps.append(abs(grades[-1] - grade(trouble(position, seed=1), suits, layout)))
    return [
        ", ".join(str(grades.count(each)) for each in range(1, 6)),
        f"{gaps.count(0)}/{len(deals)}",
        f"{sum(gap <= 1 for gap in gaps)}/{len(deals)}",
        f"{max(times):.1f}",
        ", ".join(f"{cut:.1f}" for cut in quantiles(troubles, n=5)),
    ]

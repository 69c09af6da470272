"""`spider bench_hints`: how the hints play, and how even and repeatable the difficulty is."""

import time
from argparse import ArgumentParser
from statistics import median, quantiles
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.rules import Position
from games.solver.grading import grade, trouble
from games.solver.trials import KINDS, follow_hints, openings


class Command(BaseCommand):
    help = "Measure hints and difficulty on deals shuffled from a seed, and print Markdown tables."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--deals", type=int, default=200, help="to play, of each suits and layout (200)")
        add("--graded", type=int, default=25, help="to grade twice, of each suits and layout (25)")
        add("--seed", default="benchmark", help="any text; another gives other deals")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["deals"] < 0 or options["graded"] < 0 or options["graded"] == 1:
            raise CommandError("--deals must be 0 or more, and --graded 0 or at least 2.")
        if options["deals"]:
            self._head("won", "median moves of a win", "mean CPU ms a hint", "slowest")
            for suits, layout in KINDS:
                deals = openings(suits, layout, options["deals"], options["seed"])
                self._row(suits, layout, *_games(deals))
        if options["graded"]:
            self._head("grades 1 to 5", "same again", "within one", "slowest CPU s", "quintiles")
            for suits, layout in KINDS:
                deals = openings(suits, layout, options["graded"], options["seed"])
                self._row(suits, layout, *_grades(deals, suits, layout))

    def _head(self, *names: str) -> None:
        self.stdout.write()
        self._row("suits", "layout", *names)
        self._row(*["--:"] * (2 + len(names)))

    def _row(self, *cells: object) -> None:
        self.stdout.write(f"| {' | '.join(map(str, cells))} |")
        self.stdout.flush()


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

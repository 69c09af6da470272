"""`spider bench_solver`: wins by budget, speed, memory and the length of shortened wins."""

import resource
import sys
import time
from argparse import ArgumentParser
from statistics import median
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.rules import LAYOUTS, Position, wins
from games.solver import shorten, solve
from games.solver.trials import KINDS, openings

BUDGETS = (50_000, 200_000, 2_000_000)


class Command(BaseCommand):
    help = "Measure the solver on deals shuffled from a seed, and print Markdown tables."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--deals", type=int, default=200, help="to solve, of each suits and layout (200)")
        add("--shortened", type=int, default=20, help="to shorten, of each number of suits (20)")
        add("--seconds", type=float, default=10.0, help="to solve and shorten a deal (10)")
        add("--seed", default="benchmark", help="any text; another gives other deals")

    def handle(self, *args: Any, **options: Any) -> None:
        if min(options["deals"], options["shortened"]) < 0 or not options["seconds"] > 0:
            raise CommandError("The counts must be 0 or more, and --seconds above 0.")
        if options["deals"]:
            self._head(
                "suits",
                "layout",
                *(f"won within {budget:,}" for budget in BUDGETS),
                "median positions",
                "median moves",
                "median CPU s",
                "positions a CPU s",
                "times the rules' plays a CPU s",
            )
            for suits, layout in KINDS:
                deals = openings(suits, layout, options["deals"], options["seed"])
                self._row(suits, layout, *_first_wins(deals))
        if options["shortened"]:
            self._head("suits", "won", "first win", "shortened", "range", "median CPU s")
            for suits in (1, 2, 4):
                deals = _both_layouts(suits, options["shortened"], options["seed"])
                self._row(suits, *_short_wins(deals, options["seconds"]))
        self.stdout.write(f"\nPeak memory, Django included: {_peak_megabytes():.0f} MB")

    def _head(self, *names: str) -> None:
        self.stdout.write()
        self._row(*names)
        self._row(*["--:"] * len(names))

    def _row(self, *cells: object) -> None:
        self.stdout.write(f"| {' | '.join(map(str, cells))} |")
        self.stdout.flush()


def _first_wins(deals: list[Position]) -> list[str]:
    """One search serves every budget, as a larger budget only goes on where a smaller stops."""
    needed, lengths, times = [], [], []
    scored, replaying = 0, 0.0
    for position in tqdm(deals, unit="deal", disable=None, leave=False):
        began = time.process_time()
        outcome = solve(position, budget=max(BUDGETS))
        solved = time.process_time()
        times.append(solved - began)
        scored += outcome.scored
        if outcome.line is not None and wins(position, outcome.line):
            replaying += time.process_time() - solved
            needed.append(outcome.scored)
            lengths.append(len(outcome.line))
    speed = scored / sum(times)
    return [
        *(f"{sum(n <= budget for n in needed)}/{len(deals)}" for budget in BUDGETS),
        f"{median(needed):,.0f}" if needed else "-",
        f"{median(lengths):g}" if lengths else "-",
        f"{median(times):.3f}",
        f"{round(speed, -3):,.0f}",
        f"{speed * replaying / sum(lengths):.2f}" if lengths else "-",
    ]


def _short_wins(deals: list[Position], seconds: float) -> list[str]:
    first, short, times = [], [], []
    for position in tqdm(deals, unit="deal", disable=None, leave=False):
        began, deadline = time.process_time(), time.monotonic() + seconds
        line = solve(position, budget=sys.maxsize, seconds=seconds).line
        if line is not None:
            first.append(len(line))
            short.append(len(shorten(position, line, seconds=deadline - time.monotonic())))
        times.append(time.process_time() - began)
    lengths = ["-"] * 3
    if short:
        lengths = [f"{median(first):g}", f"{median(short):g}", f"{min(short)} to {max(short)}"]
    return [f"{len(short)}/{len(deals)}", *lengths, f"{median(times):.1f}"]


def _both_layouts(suits: int, count: int, seed: str) -> list[Position]:
    pairs = zip(*(openings(suits, layout, count, seed) for layout in LAYOUTS), strict=True)
    return [position for pair in pairs for position in pair][:count]


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6

from collections.abc import Iterable
from typing import Any

from django.core.management import CommandError, CommandParser

from spider_site.bench import hints
from spider_site.bench.command import Benchmark


class Command(Benchmark):
    help = "Measure hints and difficulty on deals shuffled from a seed, and print Markdown tables."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--deals", type=int, default=200, help="to play, of each suits and layout (200)")
        add("--graded", type=int, default=25, help="to grade twice, of each suits and layout (25)")
        add("--seed", default="benchmark", help="any text; another gives other deals")

    def measure(self, **options: Any) -> Iterable[str]:
        if options["deals"] < 0 or options["graded"] < 0 or options["graded"] == 1:
            raise CommandError("--deals must be 0 or more, and --graded 0 or at least 2.")
        return hints.report(options["deals"], options["graded"], options["seed"])

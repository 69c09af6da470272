import asyncio
from collections.abc import Iterable
from typing import Any

from django.core.management import CommandError, CommandParser

from spider_site.bench.command import Benchmark
from spider_site.bench.markdown import table
from spider_site.server.chores import allow_many_sockets

STORAGES = {"sqlite": "SQLite", "postgres": "PostgreSQL and Redis"}
TRIALS = ("compare", "crowd", "soak", "length")


class Command(Benchmark):
    help = "Race bots on servers and storage of its own, and print Markdown tables."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--storage", nargs="+", choices=list(STORAGES), default=list(STORAGES))
        add("--trials", nargs="+", choices=TRIALS, default=TRIALS)
        add("--racers", type=int, default=200, help="each moves once a second when paced (200)")
        add("--seconds", type=float, default=6, help="of one turn; the crowd plays for ten (6)")
        add("--rounds", type=int, default=3, help="turns of each server; the median counts (3)")
        add("--crowd", type=int, default=2000, help="racers at a move every two seconds (2000)")
        add("--batches", type=int, default=12, help="of races in the soak (12)")

    def measure(self, **options: Any) -> Iterable[str]:
        from spider_site.bench.load import targets, trials  # Only the bots need `websockets`.

        names = "racers", "seconds", "rounds", "crowd", "batches"
        size = trials.Size(*(options[name] for name in names))
        if min(size.racers, size.crowd) < 4 or min(size.rounds, size.batches) < 1:
            raise CommandError("--racers and --crowd start at 4, --rounds and --batches at 1.")
        if not 1 <= size.seconds <= 50:
            raise CommandError("--seconds goes from 1 to 50.")
        allow_many_sockets()
        for kind in options["storage"]:
            with targets.storage(kind) as storage:
                for trial in options["trials"]:
                    head, *rows = asyncio.run(getattr(trials, trial)(storage, size))
                    yield f"### {trial}, on {STORAGES[kind]}\n\n"
                    yield from table(head, rows)

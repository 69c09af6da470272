import asyncio
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from spider_site.bench.services import Missing
from spider_site.server.chores import allow_many_sockets

STORAGES = {"sqlite": "SQLite", "postgres": "PostgreSQL and Redis"}
TRIALS = ("compare", "crowd", "soak", "length")


class Command(BaseCommand):
    help = "Race bots on servers and storage of its own, and print Markdown tables."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--storage", nargs="+", choices=list(STORAGES), default=list(STORAGES))
        add("--trials", nargs="+", choices=TRIALS, default=TRIALS)
        add("--racers", type=int, default=200, help="each moves once a second when paced (200)")
        add("--seconds", type=float, default=6, help="of one turn; the crowd plays for ten (6)")
        add("--rounds", type=int, default=3, help="turns of each server; the median counts (3)")
        add("--crowd", type=int, default=2000, help="racers at a move every two seconds (2000)")
        add("--batches", type=int, default=12, help="of races in the soak (12)")

    def handle(self, **options: Any) -> None:
        try:
            from spider_site.bench import targets, trials
        except ModuleNotFoundError as error:
            raise CommandError(
                f"The bots need one more package: pip install {error.name}"
            ) from None
        names = "racers", "seconds", "rounds", "crowd", "batches"
        size = trials.Size(*(options[name] for name in names))
        if min(size.racers, size.crowd) < 4 or min(size.rounds, size.batches) < 1:
            raise CommandError("--racers and --crowd start at 4, --rounds and --batches at 1.")
        if not 1 <= size.seconds <= 50:
            raise CommandError("--seconds goes from 1 to 50.")
        allow_many_sockets()
        for kind in options["storage"]:
            try:
                with targets.storage(kind) as storage:
                    for trial in options["trials"]:
                        table = asyncio.run(getattr(trials, trial)(storage, size))
                        self._print(f"{trial}, on {STORAGES[kind]}", table)
            except Missing as missing:
                raise CommandError(str(missing)) from None

    def _print(self, title: str, table: list[list[str]]) -> None:
        head, *rows = table
        rule = ["---"] + ["--:"] * (len(head) - 1)
        lines = (f"| {' | '.join(row)} |" for row in (head, rule, *rows))
        self.stdout.write("\n".join([f"### {title}", "", *lines, "", ""]))
        self.stdout.flush()

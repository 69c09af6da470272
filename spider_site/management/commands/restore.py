from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from spider_site import backups


class Command(BaseCommand):
    help = "Put back what `spider backup` wrote. Stop the servers and the dealer first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite existing players")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        try:
            backups.restore(file, replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored from {file}.")

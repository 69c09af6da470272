from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from spider_site import backups


class Command(BaseCommand):
    help = "Write the database and the generated secret key to one file. Servers may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            backups.save(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Saved to {file}.")

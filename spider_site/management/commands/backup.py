from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from spider_site.ops.backups import archive


class Command(BaseCommand):
    help = "Write the database and the generated secret key to one file. Servers may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        archive.save(file)
        self.stdout.write(f"Saved to {file}.")

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from spider_site.ops.backups import archive


class Command(BaseCommand):
    help = "Put back what `spider backup` wrote. Stop the servers and the dealer first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="- reads standard input")
        parser.add_argument("--replace", action="store_true", help="overwrite existing players")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        if file != Path("-"):
            archive.restore(file, replace=replace)
            self.stdout.write(f"Restored from {file}.")
            return
        try:
            with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
                with (piped := Path(folder, "input")).open("wb") as copy:  # A zip needs seeking.
                    shutil.copyfileobj(sys.stdin.buffer, copy)
                archive.restore(piped, replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot restore the input: {error.strerror}.") from None
        self.stdout.write("Restored from the input.")

import logging
import os
import time
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import Error, connection

from games import cleanup, dealer

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.5
CLEANUP_SECONDS = 60


class Command(BaseCommand):
    help = "Keep daily deals and the pool of winnable deals stocked, and clean up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--once", action="store_true", help="stop when all is stocked")
        parser.add_argument("--parent", type=int, help="stop when this parent process has gone")

    def handle(self, *, once: bool, parent: int | None, **options: Any) -> None:
        if hasattr(os, "nice"):
            os.nice(5)  # Moves come first.
        cleanup_due = time.monotonic() + CLEANUP_SECONDS
        with suppress(KeyboardInterrupt):
            while parent is None or os.getppid() == parent:
                try:
                    if time.monotonic() > cleanup_due:
                        cleanup_due = time.monotonic() + CLEANUP_SECONDS
                        cleanup.run()
                    if dealer.work():
                        continue
                    if once:
                        return
                    time.sleep(IDLE_SECONDS)
                except Error as error:
                    logger.warning("The dealer is waiting for the database: %s", error)
                    connection.close()
                    time.sleep(2)

"""The `spider` command with one more consumer, which adds a row each time that it runs.

The site's own consumers give the same result when run twice, so they would hide a second run.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

import django
from django.db import connection

from spider_site.cli import main


def count(subject):
    """The first process to find a trap set for the subject hangs in it, before its commit."""
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO consumed VALUES (%s, %s)", [subject, os.getpid()])
    traps = Path(os.environ["SPIDER_TEST_TRAPS"])
    with suppress(FileNotFoundError):
        (traps / subject).rename(traps / f"{subject}.{os.getpid()}")
        time.sleep(600)
    time.sleep(0.01)  # So that a backlog outlasts the other server's tick, and both work on it.


if __name__ == "__main__":
    django.setup()
    from games.runtime import events

    events.subscribe(events.Happened.GAME_FINISHED, "count", count)
    main()

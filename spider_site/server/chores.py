"""What a server sees to besides its clients."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.core.management import call_command
from django.db import connection

from spider_site.ops import locks

logger = logging.getLogger(__name__)

ROUND_SECONDS = 2


def migrate() -> None:
    """One server at a time, however many start at once."""
    try:
        with locks.schema():
            call_command("migrate", verbosity=0)
    finally:
        connection.close()


def allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would stop a server at 500 racers."""
    with suppress(ImportError, ValueError, OSError):
        import resource  # Not on Windows.

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = 65_536 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


@contextmanager
def fresh_connections() -> Iterator[None]:
    """The pool pauses between dead connections, and after a restart of PostgreSQL all are dead.

    This is also the sign of life by which `locks.alone` knows an idle server on PostgreSQL.
    """
    pool = getattr(connection, "pool", None)
    with _repeated(pool.check if pool else lambda: None):
        yield


@contextmanager
def dealer() -> Iterator[None]:
    """Keeps one running. Should this process be killed, the dealer notices and ends itself."""
    command = [sys.executable, "-m", "spider_site", "dealer", "--parent", str(os.getpid())]
    child = subprocess.Popen(command)

    def revive() -> None:
        nonlocal child
        if (status := child.poll()) is not None:
            if status:  # It ends with 0 on the Ctrl-C that is stopping the server too.
                logger.warning("The dealer ended with status %d, and is started again.", status)
            child = subprocess.Popen(command)

    try:
        with _repeated(revive):
            yield
    finally:
        child.kill()  # All its work is in transactions.
        child.wait()


@contextmanager
def _repeated(chore: Callable[[], None]) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(ROUND_SECONDS):
            try:
                chore()
            except Exception:
                logger.exception("A chore failed")

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(ROUND_SECONDS)

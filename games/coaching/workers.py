"""Runs the solver in other processes, where it cannot hold up a move."""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import connection
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.analysis import begin_worker

P = ParamSpec("P")
T = TypeVar("T")


class Worker:
    """One process, started on demand, with a short queue and one place in it for each player."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._waiting: set[int] = set()
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def run(self, player_id: int, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._lock:
            if player_id in self._waiting:
                message = _("Your last question is still being worked out.")
                raise Refused("one_at_a_time", message, 429, retry_after=1)
            if len(self._waiting) >= self._places:
                raise _busy()
            self._waiting.add(player_id)
            spawn = multiprocessing.get_context("spawn")
            pool = self._pool = self._pool or ProcessPoolExecutor(1, spawn, begin_worker)
        if not connection.in_atomic_block:
            connection.close()  # The wait may be long, and connections are few.
        try:
            return pool.submit(job, *args, **kwargs).result()
        except BrokenExecutor:
            self._pool = None
            raise _busy() from None
        finally:
            self._waiting.discard(player_id)


def _busy() -> Refused:
    return Refused("busy", _("The solver is busy. Try again in a moment."), 429, retry_after=3)


# Apart, so that a hint never waits behind a search.
hints = Worker(places=32)
searches = Worker(places=6)

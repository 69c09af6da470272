"""The jobs of worker processes. This imports no Django, so that a worker starts quickly."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence

from games import solver
from games.rules import Play, Position

BUDGET = 200_000
PROBE_BUDGET = 60_000
SECONDS = 4
SHORTEN_SECONDS = 1

Plays = tuple[Play, ...]


def begin_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def win_from(position: Position) -> Plays | None:
    line = solver.solve(position, budget=BUDGET, seconds=SECONDS).line
    return line and solver.shorten(position, line, seconds=SHORTEN_SECONDS)


def last_win(path: Sequence[Position], known: tuple[int, Plays] | None) -> tuple[int, Plays] | None:
    """The last position of the path from which a win is found, by its index, with the line.

    Each position leads to the next, so all before a winnable one are winnable: bisect.
    """
    best, last = known, len(path) - 1
    low, high, probe = known[0] + 1 if known else 0, last, last
    while low <= high:
        budget = BUDGET if probe == last else PROBE_BUDGET
        line = solver.solve(path[probe], budget=budget, seconds=SECONDS).line
        if line is None:
            high = probe - 1
        else:
            best, low = (probe, line), probe + 1
        probe = (low + high) // 2
    if best is None or best is known:
        return best
    return best[0], solver.shorten(path[best[0]], best[1], seconds=SHORTEN_SECONDS)

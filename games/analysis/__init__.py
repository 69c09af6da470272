"""The jobs of worker processes. This imports no Django, so that a worker starts quickly."""

from games.analysis.process import begin_worker
from games.analysis.wins import (
    BUDGET,
    PROBE_BUDGET,
    SECONDS,
    SHORTEN_SECONDS,
    Plays,
    last_win,
    win_from,
)

__all__ = [
    "BUDGET",
    "PROBE_BUDGET",
    "SECONDS",
    "SHORTEN_SECONDS",
    "Plays",
    "begin_worker",
    "last_win",
    "win_from",
]

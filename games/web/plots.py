"""Geometry for the two plots that pages draw as SVG. Lengths are per cent of the plot."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import Any

from games.leaderboards.reading import Bar

MINUTE = 60_000


def histogram(bars: Sequence[Bar]) -> list[dict[str, Any]]:
    tallest = max((bar.players for bar in bars), default=1)
    return [
        {
            "bar": bar,
            "x": _percent(index / len(bars)),
            "width": _percent(0.88 / len(bars)),
            "y": _percent(1 - bar.players / tallest),
            "height": _percent(bar.players / tallest),
            "labelled": index % 4 == 0,
        }
        for index, bar in enumerate(bars)
    ]


def months(times: Mapping[int, Mapping[date, int]], span: Sequence[date]) -> dict[str, Any] | None:
    """One line for each number of suits, through its time in each month that has one."""
    slowest = max((ms for series in times.values() for ms in series.values()), default=None)
    if slowest is None:
        return None
    step = (slowest // (3 * MINUTE) + 1) * MINUTE
    across = {month: _percent((index + 0.5) / len(span)) for index, month in enumerate(span)}
    lines = []
    for suits, series in times.items():
        dots = [
            {"x": across[month], "y": _percent(1 - ms / (3 * step)), "month": month, "ms": ms}
            for month, ms in sorted(series.items())
        ]
        lines.append({"suits": suits, "dots": dots, "strokes": list(pairwise(dots))})
    return {
        "lines": lines,
        "levels": [{"y": _percent(1 - n / 3), "ms": n * step} for n in range(4)],
        "months": [{"x": x, "month": month} for month, x in across.items()][1::2],
    }


def _percent(share: float) -> str:
    """Text already, so that no language puts a decimal comma in it."""
    return f"{100 * share:.2f}%"

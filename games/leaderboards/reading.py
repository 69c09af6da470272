"""Reads a leaderboard in a fixed number of queries, however many games are stored."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, NamedTuple

from django.db.models import Q, QuerySet, Sum

from accounts.models import Group, Player
from games.leaderboards.boards import BAND_MS, AnyBoard, Board, band_width
from games.models import Standing, Tally

TOP = 50
BARS = 20

Who = Literal["everyone", "registered"]
Field = Who | Group
"""Who is compared."""


class Ranked(NamedTuple):
    rank: int
    row: Standing


@dataclass(frozen=True)
class Table:
    top: list[Ranked]
    total: int
    own: Ranked | None

    @property
    def top_percent(self) -> int | None:
        """The viewer is in the best so many per cent."""
        return -(-100 * self.own.rank // self.total) if self.own else None


class Bar(NamedTuple):
    from_ms: int
    to_ms: int | None
    """None for the last bar, which holds all slower times."""
    players: int


def read(
    board: AnyBoard, viewer: Player | None, field: Field = "everyone", top: int = TOP
) -> Table:
    rows = rows_of(board.key, field).select_related("player").order_by("score")
    if isinstance(field, Group):
        members = ranked(list(rows))
        own = next((r for r in members if viewer and r.row.player_id == viewer.pk), None)
        return Table(members, len(members), own)
    leaders = ranked(list(rows[:top]))
    mine = rows.filter(player=viewer).order_by().first() if viewer else None
    width = band_width(board.key)
    band = mine.score // width if mine else 0
    column = _column(field)
    sums = Tally.objects.filter(board=board.key).aggregate(
        total=Sum(column, default=0), ahead=Sum(column, filter=Q(band__lt=band), default=0)
    )
    if mine is None:
        return Table(leaders, sums["total"], None)
    rank = 1 + sums["ahead"] + rows.filter(score__gte=band * width, score__lt=mine.score).count()
    return Table(leaders, max(sums["total"], rank), Ranked(rank, mine))


def histogram(board: Board, field: Field = "everyone") -> list[Bar]:
    """The day's winning times, in bars of a round width that leave the slowest few in the last."""
    timed = board._replace(period="day", order="time" if board.order == "moves" else board.order)
    if isinstance(field, Group):
        times = rows_of(timed.key, field).order_by("score").values_list("elapsed_ms", flat=True)
        bands = [(elapsed // BAND_MS, 1) for elapsed in times]
    else:
        bands = tallies(timed.key, field)
    if not bands:
        return []
    so_far = list(accumulate(n for _, n in bands))
    slow = bands[bisect_left(so_far, 0.95 * so_far[-1])][0]
    step = next((s for s in (1, 2, 4, 8, 20, 40, 120) if slow < s * (BARS - 1)), 320)
    counts = [0] * BARS
    for band, n in bands:
        counts[min(band // step, BARS - 1)] += n
    width = step * BAND_MS
    return [
        Bar(i * width, (i + 1) * width if i < BARS - 1 else None, n) for i, n in enumerate(counts)
    ]


def tallies(key: str, field: Field) -> list[tuple[int, int]]:
    """Each band that holds any rows, in order, and how many. Groups are not tallied."""
    bands = Tally.objects.filter(board=key).order_by("band").values_list("band", _column(field))
    return [(band, count) for band, count in bands if count]


def rows_of(key: str, field: Field) -> QuerySet[Standing]:
    rows = Standing.objects.filter(board=key)
    if isinstance(field, Group):
        return rows.filter(player__in=field.members.values("pk"))
    return rows.filter(registered=True) if field == "registered" else rows


def _column(field: Field) -> str:
    return "registered" if field == "registered" else "players"


def ranked(rows: list[Standing]) -> list[Ranked]:
    """Equal scores share a rank."""
    firsts: dict[int, int] = {}
    return [Ranked(firsts.setdefault(row.score, place), row) for place, row in enumerate(rows, 1)]

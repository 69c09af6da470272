"""The parts of the leaderboard and group pages that a page draws first and a socket redraws."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from django.http import QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts import groups
from accounts.models import Group
from games.leaderboards import reading, sharing
from games.leaderboards.boards import ORDERS, PERIODS, Board, Order, Period
from games.runtime import shared
from games.web import plots, tables, today
from games.web.query import pick, read_day
from games.wire import OwnPlace

T = TypeVar("T")


class News(NamedTuple):
    """A socket's message, in the fields that all get and the one that is each player's own."""

    common: dict[str, Any]
    own: Mapping[int, object]
    private: bool = False
    """Whoever has no field of their own is to be sent away."""


class Subject(Hashable, Protocol):
    """What a page follows. Equal subjects share their work."""

    @property
    def topics(self) -> tuple[str, ...]: ...

    def news(self, player_ids: Collection[int]) -> News: ...


def _once(subject: Subject, make: Callable[[sharing.Stamps, today.Today], T]) -> T:
    stamps, now = shared.stamps(*subject.topics), today.read()
    edition = sharing.edition(stamps, *subject.topics)
    return shared.once(
        (subject, get_language()), (edition, now) if edition else None, lambda: make(stamps, now)
    )


def _parts(**parts: SafeString) -> str:
    """Each replaces the content of the page's element with the same `data-part`."""
    return "".join(f'<div data-part="{name}">{html}</div>' for name, html in parts.items())


class DrawnBoard(NamedTuple):
    sheet: tables.Sheet
    histogram: SafeString
    html: str


@dataclass(frozen=True)
class LiveBoard:
    suits: int
    period: Period
    order: Order
    field: reading.Field
    day: date | None
    """None is whichever day it is."""

    @classmethod
    def asked(cls, suits: int, query: QueryDict, own_groups: Mapping[str, Group]) -> Self:
        who = query.get("who") or ""
        field: reading.Field = "registered" if who == "registered" else "everyone"
        day = read_day(text) if (text := query.get("date")) else None
        period, order = pick(query, "period", PERIODS), pick(query, "order", ORDERS)
        return cls(suits, period, order, own_groups.get(who, field), day)

    @property
    def topics(self) -> tuple[str, ...]:
        return tables.listing(self._board(date.min), self.field).topics

    def drawn(self) -> DrawnBoard:
        return _once(self, self._draw)

    def news(self, player_ids: Collection[int]) -> News:
        sheet, _, html = self.drawn()
        total = sheet.snapshot.total
        own: dict[int, OwnPlace] = {
            pk: {
                "rank": ranked.rank,
                "elapsed_ms": ranked.row.elapsed_ms,
                "row": sheet.own_row(ranked),
                "place": tables.place(ranked.rank, total),
            }
            for pk, ranked in sheet.snapshot.places(player_ids).items()
        }
        return News({"type": "table", "html": html, "total": total}, own)

    def _board(self, current: date) -> Board:
        return Board(self.suits, self.period, self.day or current, self.order)

    def _draw(self, stamps: sharing.Stamps, now: today.Today) -> DrawnBoard:
        board = self._board(now.day)
        snapshot = sharing.snapshot(tables.listing(board, self.field), stamps)
        sheet = tables.Sheet(board, snapshot, now.last_closed)
        bars = reading.histogram(board, self.field) if self.period == "day" and snapshot.top else []
        histogram = tables.fragment("histogram", {"histogram": plots.histogram(bars)})
        return DrawnBoard(sheet, histogram, _parts(table=sheet.html(), histogram=histogram))


class DrawnGroup(NamedTuple):
    name: str
    member_ids: frozenset[int]
    members: SafeString
    sheets: dict[str, tables.Sheet]
    """By period."""
    html: str


@dataclass(frozen=True)
class LiveGroup:
    group: Group
    suits: int
    day: date | None = None

    @property
    def topics(self) -> tuple[str, ...]:
        return tables.listing(Board(self.suits, "day", date.min), self.group).topics

    def drawn(self) -> DrawnGroup:
        return _once(self, self._draw)

    def news(self, player_ids: Collection[int]) -> News:
        groups.find(self.group.code)  # Refuses one that has ended.
        drawn = self.drawn()
        own: dict[int, dict[str, str]] = {pk: {} for pk in drawn.member_ids & set(player_ids)}
        for period, sheet in drawn.sheets.items():
            for pk, ranked in sheet.snapshot.places(own).items():
                own[pk][period] = sheet.own_row(ranked)
        return News({"type": "group", "name": drawn.name, "html": drawn.html}, own)

    def _draw(self, stamps: sharing.Stamps, now: today.Today) -> DrawnGroup:
        group, sheets = groups.find(self.group.code), dict[str, tables.Sheet]()
        for period in ("day", "week"):
            board = Board(self.suits, period, self.day or now.day)
            snapshot = sharing.snapshot(tables.listing(board, group), stamps)
            sheets[period] = tables.Sheet(board, snapshot, now.last_closed, reading.TOP)
        everyone = list(group.members.order_by("name").only("code", "name", "user", "banned"))
        members = tables.fragment("members", {"members": [m for m in everyone if not m.banned]})
        html = _parts(members=members, **{period: sheet.html() for period, sheet in sheets.items()})
        return DrawnGroup(group.name, frozenset(m.pk for m in everyone), members, sheets, html)

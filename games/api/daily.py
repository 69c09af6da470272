import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router

from accounts.visitors import current_player
from games.api.games import link, starter
from games.leaderboards import reading, sharing
from games.leaderboards.boards import Board, Order, Period
from games.modes import daily
from games.runtime import events
from games.web import tables
from games.web.query import read_day, read_suits
from games.wire import BoardEntry, GameLink, Leaderboard

router = Router(tags=["daily"])

Limit = Annotated[int, Query(ge=1, le=500)]
SHARED_SIZES = (reading.TOP, 100, 500)
"""Any `limit` is cut from one of these readings."""


@router.post("/daily/{suits}", response=GameLink)
def attempt(
    request: HttpRequest, suits: str, day: str | None = None, relaxed: bool = False
) -> GameLink:
    """The player's ranked attempt at today's deal; the same one on a repeat.

    With `day`, no game is started unless that day is today. A `relaxed` attempt can be paused,
    is on no board and keeps the streak. The choice is final once the cards have been sent.
    """
    count, meant = read_suits(suits), read_day(day) if day else None
    return link(request, daily.attempt(starter(request), count, meant, relaxed=relaxed))


@router.post("/daily/{suits}/past/{date}", response=GameLink)
def play_past(request: HttpRequest, suits: str, date: str) -> GameLink:
    """An unranked game of a daily whose day has closed."""
    count, day = read_suits(suits), read_day(date)
    return link(request, daily.play_past(starter(request), count, day))


@router.get("/daily/{suits}/leaderboard", response=Leaderboard)
def leaderboard(
    request: HttpRequest,
    suits: str,
    date: str | None = None,
    period: Period = "day",
    order: Order = "time",
    who: reading.Who = "everyone",
    limit: Limit = 100,
) -> Leaderboard:
    board = Board(read_suits(suits), period, read_day(date), order)
    return answer(request, tables.listing(board, who), board.day, limit)


def answer(
    request: HttpRequest, listing: sharing.Listing, day: datetime.date, limit: int
) -> Leaderboard:
    events.await_recent(current_player(request))
    size = next(size for size in SHARED_SIZES if size >= limit)
    snapshot = sharing.snapshot(listing, top=size)
    own = snapshot.own(current_player(request))
    return {
        "date": day.isoformat(),
        "entries": [_entry(ranked) for ranked in snapshot.top[:limit]],
        "total": max(snapshot.total, own.rank if own else 0),
        "own": _entry(own) if own else None,
    }


def _entry(ranked: reading.Ranked) -> BoardEntry:
    rank, row = ranked
    return {
        "rank": rank,
        "name": row.player.name,
        "elapsed_ms": row.elapsed_ms,
        "moves": row.moves,
        "undos": row.undos,
        "wins": row.wins,
        "guest": row.player.guest,
        "game": row.game_id,
    }

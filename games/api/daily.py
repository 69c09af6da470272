from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Query, Router

from accounts.visitors import current_player
from games import daily, leaderboards
from games.api.games import link, starter
from games.boards import Board, Order, Period
from games.query import read_day, read_suits
from games.wire import BoardEntry, GameLink, Leaderboard

router = Router(tags=["daily"])


@router.post("/daily/{suits}", response=GameLink)
def attempt(request: HttpRequest, suits: str) -> GameLink:
    """The player's ranked attempt at today's deal; the same one on a repeat."""
    count = read_suits(suits)
    return link(request, daily.attempt(starter(request), count))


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
    who: Literal["everyone", "registered"] = "everyone",
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
) -> Leaderboard:
    board = Board(read_suits(suits), period, read_day(date), order)
    table = leaderboards.read(board, current_player(request), who, top=limit)
    return {
        "date": board.day.isoformat(),
        "entries": [_entry(ranked) for ranked in table.top],
        "total": table.total,
        "own": _entry(table.own) if table.own else None,
    }


def _entry(ranked: leaderboards.Ranked) -> BoardEntry:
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

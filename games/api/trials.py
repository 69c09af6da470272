from django.http import HttpRequest
from ninja import Router

from accounts.visitors import current_player
from games.api import bodies
from games.api.daily import Limit, answer
from games.api.games import link, starter
from games.leaderboards import ladder, sharing
from games.leaderboards.reading import Who
from games.leaderboards.trials import Order, Period, TrialBoard, course
from games.modes import trials
from games.players import habits
from games.runtime import events, topics
from games.web.query import read_day, read_goal, read_suits
from games.wire import GameLink, Leaderboard, RatingBoard, RatingEntry

router = Router(tags=["trials and ratings"])


@router.post("/trials", response=GameLink)
def new_trial(request: HttpRequest, body: bodies.Course) -> GameLink:
    """A time trial on a fresh deal; the same one on a repeat until that game is over."""
    game = trials.start(player := starter(request), body.suits, body.goal)
    habits.remember(player, suits=body.suits, goal=body.goal)
    return link(request, game)


@router.get("/trials/{suits}/leaderboard", response=Leaderboard)
def leaderboard(
    request: HttpRequest,
    suits: str,
    goal: str = "8",
    date: str | None = None,
    period: Period = "week",
    order: Order = "single",
    who: Who = "everyone",
    limit: Limit = 100,
) -> Leaderboard:
    """For `average`, `elapsed_ms` is that of the best five in a row, and `game` their last."""
    board = TrialBoard(course(read_suits(suits), read_goal(goal)), period, read_day(date), order)
    listing = sharing.Listing(board.key, topics.board(board.course), who)
    return answer(request, listing, board.day, limit)


@router.get("/ratings/{suits}", response=RatingBoard)
def ratings(
    request: HttpRequest, suits: str, who: Who = "everyone", limit: Limit = 100
) -> RatingBoard:
    events.await_recent(viewer := current_player(request))
    top, total, own = ladder.read(read_suits(suits), viewer, who, limit)
    return {"entries": list(map(_entry, top)), "total": total, "own": own and _entry(own)}


def _entry(rung: ladder.Rung) -> RatingEntry:
    return {
        "rank": rung.rank,
        "name": rung.player.name,
        "rating": rung.rating,
        "races": rung.races,
        "provisional": rung.provisional,
        "guest": rung.player.guest,
    }

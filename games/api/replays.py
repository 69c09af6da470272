from typing import Annotated, Any

import orjson
from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from accounts import limits
from accounts.visitors import acting_player, current_player
from games.api.bodies import Body
from games.api.games import link, starter
from games.coaching import review
from games.models import Game
from games.modes import retrying
from games.play import lookup, replays
from games.players import statistics
from games.runtime import events
from games.wire import Analysis, GameLink, Line, Replay, Track

router = Router(tags=["replays"])


class FromFrame(Body):
    frame: Annotated[int, Field(ge=0)]


def unvalidated(answer: Any) -> HttpResponse:
    """Skips the check against the schema, which for thousands of views would hold up moves."""
    return HttpResponse(orjson.dumps(answer), content_type="application/json")


def watchable(request: HttpRequest, game_id: str) -> Game:
    limits.REPLAYS.charge(request)
    return _watchable(request, game_id)


def _watchable(request: HttpRequest, game_id: str) -> Game:
    events.await_recent(current_player(request))
    moderator = request.user.has_perm("games.view_game")
    return replays.watchable(game_id, current_player(request), moderator=moderator)


@router.get("/games/{id}/replay", response=Replay)
def replay(request: HttpRequest, id: str) -> HttpResponse:
    """For others than its player, open once the daily has closed or the race has ended."""
    game = watchable(request, id)
    best = statistics.best_before(game)
    return unvalidated(
        replays.replay(game, current_player(request), best.game_id if best else None)
    )


@router.get("/games/{id}/ghost", response=Track)
def ghost(request: HttpRequest, id: str) -> HttpResponse:
    """A finished game's progress over time, as totals alone."""
    limits.REPLAYS.charge(request)
    return unvalidated(replays.track(lookup.finished(id)))


@router.post("/games/{id}/review", response=Line)
def last_win(request: HttpRequest, id: str) -> HttpResponse:
    """The last position of the game from which the solver finds a win, and that line."""
    limits.SOLVES.charge(request)
    return unvalidated(review.last_win(watchable(request, id), acting_player(request)))


@router.post("/games/{id}/solution", response=Line)
def solution(request: HttpRequest, id: str) -> HttpResponse:
    limits.SOLVES.charge(request)
    return unvalidated(review.solution(watchable(request, id), acting_player(request)))


@router.post("/games/{id}/analysis", response=Analysis)
def ask_for_analysis(request: HttpRequest, id: str) -> HttpResponse:
    """Queues the game's analysis, unless it has one, and answers at once."""
    limits.SOLVES.charge(request)
    return unvalidated(review.ask(watchable(request, id), acting_player(request)))


@router.get("/games/{id}/analysis", response=Analysis)
def analysis(request: HttpRequest, id: str) -> HttpResponse:
    """How far the analysis has come, and what it has found."""
    return unvalidated(review.read(_watchable(request, id)))


@router.post("/games/{id}/play-from", response=GameLink)
def play_from(request: HttpRequest, id: str, body: FromFrame) -> GameLink:
    """An unranked game that starts at a frame of the replay."""
    game = watchable(request, id)
    return link(request, retrying.start(starter(request), game, body.frame))

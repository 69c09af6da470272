from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from ninja import Router

from accounts import limits
from accounts.visitors import acting_player, current_player
from games.coaching import review
from games.models import Game
from games.play import lookup, replays
from games.runtime import events
from games.wire import Line, Replay, Track

router = Router(tags=["replays"])


def unvalidated(answer: Any) -> HttpResponse:
    """Skips the check against the schema, which for thousands of views would hold up moves."""
    return HttpResponse(orjson.dumps(answer), content_type="application/json")


def watchable(request: HttpRequest, game_id: str) -> Game:
    limits.REPLAYS.charge(request)
    events.await_recent(current_player(request))
    moderator = request.user.has_perm("games.view_game")
    return replays.watchable(game_id, current_player(request), moderator=moderator)


@router.get("/games/{id}/replay", response=Replay)
def replay(request: HttpRequest, id: str) -> HttpResponse:
    """For others than its player, open once the daily has closed or the race has ended."""
    return unvalidated(replays.replay(watchable(request, id)))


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

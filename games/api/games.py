from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from ninja import Router

from accounts import limits
from accounts.models import Player
from accounts.refusals import Refused
from accounts.visitors import acting_player, current_player
from games.api import bodies
from games.coaching import coach
from games.deals import stock
from games.models import Game
from games.modes import challenges, playing_on, practice, typed
from games.play import lookup
from games.players import habits
from games.runtime import events
from games.web import summary
from games.web.challenges import describe as describe_challenge
from games.web.links import absolute
from games.web.query import read_day
from games.wire import ChallengeInfo, Coaching, GameInfo, GameLink, Hints

router = Router(tags=["games"])


def link(request: HttpRequest, game: Game) -> GameLink:
    return {"id": game.id, "url": absolute(request, game.get_absolute_url())}


def starter(request: HttpRequest) -> Player:
    """The player behind a request that may start a game."""
    limits.GAMES.charge(request)
    return acting_player(request)


@router.post("/games", response=GameLink)
def new_game(request: HttpRequest, body: bodies.NewGame) -> GameLink:
    """An unranked game: proven winnable, any shuffle, or a typed deal."""
    if body.deal is not None:
        game = typed.start_typed(starter(request), body.deal, body.layout, body.stock, body.goal)
        return link(request, game)
    layout = body.layout or "bicycle"
    if body.suits is None:
        raise Refused("bad_request", _("Give “suits” (1, 2 or 4) or “deal” (104 cards)."))
    game = practice.start(
        starter(request),
        body.suits,
        layout,
        winnable=body.winnable,
        difficulty=body.difficulty,
        goal=body.goal,
    )
    habits.remember(game.player, suits=body.suits, goal=body.goal, layout=layout)
    return link(request, game)


@router.get("/games/{id}", response=GameInfo)
def game_info(request: HttpRequest, id: str) -> GameInfo:
    return summary.describe(lookup.own(current_player(request), id), absolute(request, ""))


@router.post("/games/{id}/hint", response=Hints)
def hint(request: HttpRequest, id: str, body: bodies.HintRequest | None = None) -> Hints:
    """In a ranked daily the first hint needs `confirm`, and marks the result as assisted."""
    game = lookup.own(acting_player(request), id)
    limits.HINTS.spend(game.player_id, request)
    return coach.hint(game, confirm=bool(body and body.confirm))


@router.post("/games/{id}/coach", response=Coaching)
def ask_coach(request: HttpRequest, id: str, body: bodies.CoachRequest) -> Coaching:
    game = lookup.own(acting_player(request), id)
    limits.SOLVES.charge(request)
    events.await_own(game.player)
    return coach.ask(game, body.ask)


@router.post("/games/{id}/play-on", response=GameLink)
def play_on(request: HttpRequest, id: str) -> GameLink:
    """An unranked game that goes on from a won sprint to all eight runs, or from a cut-off."""
    player = starter(request)
    lookup.own(player, id)
    return link(request, playing_on.start(lookup.finished(id)))


@router.post("/games/{id}/share", response=GameLink)
def share(request: HttpRequest, id: str) -> GameLink:
    """The challenge link of one's own finished game. Its deal is no longer dealt for a result."""
    lookup.own(acting_player(request), id)
    game = lookup.finished(id)
    stock.withdraw(game.deal, game.player_id)
    return {"id": game.id, "url": absolute(request, reverse("challenge", args=[game.id]))}


@router.get("/challenges/{id}", response=ChallengeInfo)
def challenge_info(request: HttpRequest, id: str) -> ChallengeInfo:
    """A finished game, and the first attempt at it of each other player."""
    return describe_challenge(lookup.finished(id), absolute(request, ""))


@router.post("/challenges/{id}", response=GameLink)
def accept_challenge(request: HttpRequest, id: str, day: str | None = None) -> GameLink:
    """The deal of a finished game, against its ghost. For today's daily: the ranked attempt."""
    player = starter(request)
    events.await_recent(player)
    return link(request, challenges.accept(player, id, read_day(day) if day else None))

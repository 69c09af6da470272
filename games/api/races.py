from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja import Router

from accounts import limits
from accounts.models import Player
from accounts.visitors import acting_player
from games.api import bodies
from games.api.games import starter
from games.api.replays import bulky
from games.links import absolute
from games.models import Race
from games.races import aftermath, lobby, state, upkeep
from games.wire import RaceChart, RaceLink, RaceMessage, Seat

router = Router(tags=["races"])


def _link(request: HttpRequest, race: Race) -> RaceLink:
    return {"code": race.code, "url": absolute(request, race.get_absolute_url())}


def _host(request: HttpRequest) -> Player:
    limits.RACES.spend(limits.address(request))
    return acting_player(request)


@router.post("/races", response=RaceLink)
def new_race(request: HttpRequest, body: bodies.NewRace) -> RaceLink:
    """The caller is the host, and has a seat."""
    layout = body.layout or "bicycle"
    race = lobby.create(_host(request), body.suits, layout, undo=body.undo, minutes=body.minutes)
    return _link(request, race)


@router.post("/races/quick", response=RaceLink)
def race_now(request: HttpRequest, body: bodies.QuickRace) -> RaceLink:
    """A seat in the public lobby, which starts by itself soon after a second player comes."""
    return _link(request, lobby.join_strangers(_host(request), body.suits))


@router.get("/races/{code}", response=RaceMessage)
def snapshot(request: HttpRequest, code: str) -> RaceMessage:
    return upkeep.tend(state.find(code)).snapshot(timezone.now())


@router.post("/races/{code}/join", response=Seat)
def join(request: HttpRequest, code: str) -> Seat:
    """The caller's game in the race; the same one on a repeat."""
    return {"id": lobby.join(starter(request), code).id}


@router.post("/races/{code}/leave", response=RaceMessage)
def leave(request: HttpRequest, code: str) -> RaceMessage:
    """Before the start; afterwards a player gives up instead."""
    lobby.leave(acting_player(request), code)
    return snapshot(request, code)


@router.post("/races/{code}/ready", response=RaceMessage)
def ready(request: HttpRequest, code: str, body: bodies.Ready) -> RaceMessage:
    lobby.set_ready(acting_player(request), code, body.ready)
    return snapshot(request, code)


@router.post("/races/{code}/remove", response=RaceMessage)
def remove(request: HttpRequest, code: str, body: bodies.Rival) -> RaceMessage:
    """Host only: the player of that game leaves and cannot come back."""
    lobby.remove(acting_player(request), code, body.id)
    return snapshot(request, code)


@router.post("/races/{code}/pacer", response=RaceMessage)
def pacer(request: HttpRequest, code: str, body: bodies.Pacer) -> RaceMessage:
    """Host only: adds the bot, or with null takes it away."""
    lobby.set_pacer(acting_player(request), code, body.speed)
    return snapshot(request, code)


@router.post("/races/{code}/start", response=RaceMessage)
def start(request: HttpRequest, code: str) -> RaceMessage:
    """Host only: the countdown begins."""
    lobby.start(acting_player(request), code)
    return snapshot(request, code)


@router.post("/races/{code}/rematch", response=RaceLink)
def rematch(request: HttpRequest, code: str) -> RaceLink:
    """A seat in the next race of the series. It starts by itself when all the racers are back."""
    return _link(request, aftermath.rematch(_host(request), code))


@router.get("/races/{code}/chart", response=RaceChart)
def chart(request: HttpRequest, code: str) -> HttpResponse:
    limits.REPLAYS.spend(limits.address(request))
    return bulky(aftermath.chart(code))

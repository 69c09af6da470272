"""Once a race has ended: its chart and its rematch."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refused
from games import pool, replays
from games.models import Race
from games.races import lobby, pacer, state, upkeep
from games.races.state import RaceState
from games.wire import RaceChart, Track


def chart(code: str) -> RaceChart:
    stands = _ended(code)
    games = stands.race.games.select_related("player", "deal").order_by("created_at")
    tracks = [replays.track(game) for game in games]
    if bot := stands.pacer(timezone.now()):
        points = list(pacer.points(stands.race)[: bot.last.moves + 1])
        won = bot.last.status == "won"
        tracks.append(
            Track(
                id=bot.id, name=bot.name, bot=True, status="won" if won else "lost", points=points
            )
        )
    return {"tracks": tracks}


def rematch(player: Player, code: str) -> Race:
    """Seats the player in the next race of the series, which starts when all are back."""
    rivals = {racer.player_id for racer in _ended(code).racers.values()}
    if player.pk not in rivals:
        raise lobby.not_racing()
    with lobby.locked(code) as old:
        if old.rematch_id is None:
            old.rematch = _next_round(old, player)
            old.save(update_fields=["rematch"])
        with lobby.locked(str(old.rematch_id)) as race:
            race.games.filter(pk=lobby.seat(race, player).pk).update(ready=True)
            if rivals <= set(race.games.values_list("player", flat=True)):
                lobby.begin(race)
            return race


def _next_round(old: Race, host: Player) -> Race:
    deal = pool.claim(old.deal.suits, old.deal.layout)
    race = Race.objects.create(
        deal=deal,
        host=host,
        allow_undo=old.allow_undo,
        minutes=old.minutes,
        pacer=old.pacer,
        pacer_line=deal.solution if old.pacer else "",
        series=old.series,
        round=old.round + 1,
    )
    race.removed.set(old.removed.all())
    return race


def _ended(code: str) -> RaceState:
    stands = upkeep.tend(state.find(code))
    if stands.race.ended_at is None:
        raise Refused("not_finished", _("This race has not ended yet."), 409)
    return stands

"""From one round to the next."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.deals import pool
from games.models import Game, Race
from games.modes.races import lobby, reading
from games.modes.races.state import RaceState


@transaction.atomic
def rematch(player: Player, code: str) -> Race:
    """Seats a racer of an ended race in the one that follows it."""
    with lobby.locked(code) as old:
        if old.ended_at is None:
            raise lobby.not_ended()
        if not old.games.filter(player=player).exists():
            raise lobby.not_racing()
        return _take_seat(player, _following(old))


@transaction.atomic
def next_round(player: Player, code: str) -> Race:
    """Seats anyone in the first round of the series that has not started."""
    while True:
        with lobby.locked(code) as race:
            if race.starts_at is None:
                return _take_seat(player, code)
            if race.ended_at is None and race.games.filter(player=player).exists():
                return race  # It has started with them.
            code = _following(race)


def all_back(race_state: RaceState, now: datetime) -> bool:
    """Whether everyone who raced the round before has a seat in this lobby, and is present."""
    race = race_state.race
    if race.round == 1:
        return False
    before = Game.objects.filter(race__rematch=race, race__ended_at__isnull=False)
    rivals = set(before.exclude(player__in=race.removed.all()).values_list("player", flat=True))
    present = {racer.player_id for racer in race_state.racers.values() if not racer.away(now)}
    return bool(rivals) and rivals <= present


def _take_seat(player: Player, code: str) -> Race:
    with lobby.locked(code) as race:
        race.games.filter(pk=lobby.seat(race, player).pk).update(ready=True)
        if all_back(reading.find(code), timezone.now()):
            lobby.begin(race)
        return race


def _following(old: Race) -> str:
    """The code of the race after a locked one, which is made if need be."""
    if old.rematch_id is None:
        deal = pool.claim(old.deal.suits, old.deal.layout)
        old.rematch = Race.objects.create(
            deal=deal,
            allow_undo=old.allow_undo,
            minutes=old.minutes,
            goal=old.goal,
            pacer=old.pacer,
            pacer_line=deal.solution if old.pacer else "",
            series=old.series,
            round=old.round + 1,
        )
        old.rematch.removed.set(old.removed.all())
        old.save(update_fields=["rematch"])
    return str(old.rematch_id)

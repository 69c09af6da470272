"""What happens to a race with time. Any process may do it, and doing it twice is harmless."""

from datetime import datetime, timedelta

from django.db.models import Count, Q
from django.utils import timezone

from games.models import Game, Race
from games.races import lobby, state
from games.races.state import Racer, RaceState

HOST_GRACE = timedelta(seconds=60)
"""Long enough to send the link from another app on a phone."""
STRANGER_GRACE = timedelta(seconds=10)
GATHER = timedelta(seconds=8)
"""How long a public lobby waits for more players once it has two."""


def tend(stands: RaceState) -> RaceState:
    """Does whatever is due. The check needs no query, and nearly always nothing is."""
    if not _due(stands, timezone.now()):
        return stands
    code = stands.race.code
    with lobby.locked(code) as race:
        stands, now = state.find(code), timezone.now()
        if stands.status(now) == "finished":
            _store_places(race, stands, now)
        elif race.starts_at is None and race.public_suits:
            _tend_strangers(race, stands, now)
        elif race.starts_at is None and (heir := _heir(stands, now)):
            race.host_id = heir.player_id
            race.save(update_fields=["host"])
    return state.find(code)


def _due(stands: RaceState, now: datetime) -> bool:
    race, status = stands.race, stands.status(now)
    if status != "lobby":
        return status == "finished" and race.ended_at is None
    if not race.public_suits:
        return _heir(stands, now) is not None
    if race.gathers_until and now >= race.gathers_until:
        return True
    return bool(_absent(stands, now)) or _gathered(stands, now) != bool(race.gathers_until)


def _away(racer: Racer, now: datetime, grace: timedelta = timedelta()) -> bool:
    return racer.online_until is not None and racer.online_until + grace < now


def _heir(stands: RaceState, now: datetime) -> Racer | None:
    """Who takes over from a host who has gone."""
    racers = stands.racers.values()
    if any(r.player_id == stands.race.host_id and not _away(r, now, HOST_GRACE) for r in racers):
        return None
    return next((racer for racer in racers if not _away(racer, now)), None)


def _absent(stands: RaceState, now: datetime) -> list[int]:
    racers = stands.racers.values()
    return [r.player_id for r in racers if r.player_id and _away(r, now, STRANGER_GRACE)]


def _gathered(stands: RaceState, now: datetime) -> bool:
    return sum(not _away(racer, now) for racer in stands.racers.values()) >= 2


def _tend_strangers(race: Race, stands: RaceState, now: datetime) -> None:
    lobby.unseat(race, _absent(stands, now))
    race.gathers_until = (race.gathers_until or now + GATHER) if _gathered(stands, now) else None
    race.save(update_fields=["gathers_until"])
    if race.gathers_until and now >= race.gathers_until:
        lobby.begin(race)


def _store_places(race: Race, stands: RaceState, now: datetime) -> None:
    unfinished = race.games.filter(outcome=Game.Outcome.OPEN)
    for game in unfinished.annotate(
        undone=Count("actions__seq", filter=Q(actions__text="undo")),
        restarted=Count("actions__seq", filter=Q(actions__text="restart")),
    ):
        unfinished.filter(pk=game.pk).update(
            outcome=Game.Outcome.LOST,
            finished_at=race.deadline,
            elapsed_ms=stands.length_ms(),
            moves=stands.racers[game.pk].last.moves,
            undos=game.undone,
            restarts=game.restarted,
        )
    for game_id, place in stands.places(now).items():
        race.games.filter(pk=game_id).update(place=place)
    winner = stands.winner(now)
    race.ended_at = now
    race.winner_id = winner.player_id if winner else None
    race.pacer_won = winner is not None and winner.player_id is None
    race.save(update_fields=["ended_at", "winner", "pacer_won"])

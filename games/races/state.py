"""How a race stands at a given moment. It follows from stored times and games alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import cast

from django.db.models import OuterRef, Subquery
from django.db.models.functions import JSONObject
from django.utils.translation import gettext as _

from accounts.names import PACER
from accounts.refusals import Refused
from games import rules
from games.models import ActionRow, Game, Race
from games.play import MILLISECOND, Row
from games.races import pacer
from games.wire import Entry, RaceMessage, RaceStatus

ENDINGS = ("won", "lost")


@dataclass(slots=True)
class Racer:
    id: str
    name: str
    player_id: int | None
    """None for the pacer."""
    guest: bool
    ready: bool
    online_until: datetime | None
    last: Row


@dataclass(slots=True)
class RaceState:
    race: Race
    racers: dict[str, Racer] = field(default_factory=dict)
    """The people, by game id, in the order in which they joined."""
    earlier_wins: Counter[int | None] = field(default_factory=Counter)

    def status(self, now: datetime) -> RaceStatus:
        if self.race.starts_at is None or self.race.deadline is None:
            return "lobby"
        if now < self.race.starts_at:
            return "countdown"
        over = self.race.ended_at or now >= self.race.deadline or self.all_done()
        return "finished" if over else "running"

    def all_done(self) -> bool:
        return all(racer.last.status in ENDINGS for racer in self.racers.values())

    def length_ms(self) -> int:
        """How long the race lasted, or may last."""
        if self.all_done():
            return max((racer.last.at_ms for racer in self.racers.values()), default=0)
        return self.race.minutes * 60_000

    def pacer(self, now: datetime) -> Racer | None:
        if not (points := pacer.points(self.race)):
            return None
        elapsed = min((now - (self.race.starts_at or now)) // MILLISECOND, self.length_ms())
        if self.race.starts_at and all(r.last.status == "lost" for r in self.racers.values()):
            elapsed = self.race.minutes * 60_000  # Giving up while ahead must not beat it.
        at = points[max(0, min(elapsed // pacer.step_ms(self.race), len(points) - 1))]
        status: rules.Status = "won" if at is points[-1] else "playing"
        totals = at["moves"], at["runs"], at["down"], at["stock"]
        row = Row(pacer.ID, at["moves"], "", at["at_ms"], *totals, status)
        return Racer(pacer.ID, PACER, None, False, True, None, row)

    def runners(self, now: datetime) -> list[Racer]:
        return [*self.racers.values(), *filter(None, [self.pacer(now)])]

    def places(self, now: datetime) -> dict[str, int]:
        """Winners by time; at the end the others too, by suits removed and then face-down cards."""
        finished = self.status(now) == "finished"
        merits = {
            r.id: (0, r.last.at_ms, 0) if r.last.status == "won" else (1, -r.last.runs, r.last.down)
            for r in self.runners(now)
            if finished or r.last.status == "won"
        }
        order = sorted(merits.values())
        return {racer: order.index(merit) + 1 for racer, merit in merits.items()}

    def winner(self, now: datetime) -> Racer | None:
        """Whoever ended first alone, with someone to beat."""
        racers, places = self.runners(now), self.places(now)
        firsts = [racer for racer in racers if places.get(racer.id) == 1]
        decided = self.status(now) == "finished" and len(firsts) == 1 < len(racers)
        return firsts[0] if decided else None

    def entries(self, now: datetime) -> list[Entry]:
        status, places, winner = self.status(now), self.places(now), self.winner(now)
        victor = winner.id if winner else None
        return [
            self.entry(racer, now, status, places.get(racer.id), racer.id == victor)
            for racer in self.runners(now)
        ]

    def entry(
        self,
        racer: Racer,
        now: datetime,
        race_status: RaceStatus = "running",
        place: int | None = None,
        victor: bool = False,
    ) -> Entry:
        last, bot = racer.last, racer.player_id is None
        status, elapsed_ms = last.status, last.at_ms
        if race_status in ("lobby", "countdown"):
            status = "waiting"
        elif race_status == "finished" and status not in ENDINGS:
            status, elapsed_ms = "lost", self.length_ms()
        return {
            "id": racer.id,
            "name": racer.name,
            "seq": last.seq,
            "moves": last.moves,
            "runs": last.runs,
            "down": last.down,
            "stock": last.stock,
            "status": status,
            "elapsed_ms": elapsed_ms,
            "place": place,
            "guest": racer.guest,
            "bot": bot,
            "host": not bot and racer.player_id == self.race.host_id,
            "ready": racer.ready,
            "online": bot or (racer.online_until is not None and racer.online_until > now),
            "score": self.earlier_wins[racer.player_id] + victor,
        }

    def snapshot(self, now: datetime) -> RaceMessage:
        race, status = self.race, self.status(now)
        starts = {"lobby": race.gathers_until, "countdown": race.starts_at}.get(status)
        ends = race.deadline if status in ("countdown", "running") else None
        return {
            "type": "race",
            "status": status,
            "players": self.entries(now),
            "suits": race.deal.suits,
            "layout": cast(rules.Layout, race.deal.layout),
            "undo": race.allow_undo,
            "minutes": race.minutes,
            "public": race.public_suits is not None,
            "pacer": race.pacer,
            "starts_in_ms": max(0, (starts - now) // MILLISECOND) if starts else None,
            "ends_in_ms": (ends - now) // MILLISECOND if ends else None,
            "round": race.round,
            "rematch": race.rematch_id,
        }

    def next_change(self, now: datetime) -> datetime | None:
        """When time alone will next change the snapshot."""
        race, status = self.race, self.status(now)
        if status != "running" or not race.starts_at or not race.deadline:
            return {"lobby": race.gathers_until, "countdown": race.starts_at}.get(status)
        bot = self.pacer(now)
        if bot and bot.last.status != "won":
            step = (bot.last.at_ms + pacer.step_ms(race)) * MILLISECOND
            return min(race.starts_at + step, race.deadline)
        return race.deadline


def read(codes: Collection[str]) -> dict[str, RaceState]:
    """Any number of races, in three queries at most and with no game replayed."""
    races = Race.objects.filter(pk__in=codes).select_related("deal").defer("deal__solution")
    states = {race.code: RaceState(race) for race in races}
    latest = ActionRow.objects.filter(game=OuterRef("pk")).order_by("-seq")
    totals = latest.values(row=JSONObject(**{name: name for name in Row._fields}))[:1]
    games = Game.objects.filter(race__in=states).annotate(last=Subquery(totals))
    columns = (
        "race",
        "pk",
        "player__name",
        "player",
        "player__user",
        "ready",
        "online_until",
        "last",
    )
    for code, game, name, player, user, ready, online, last in games.order_by(
        "created_at"
    ).values_list(*columns):
        row = Row(**last) if last else _first_row(game, states[code].race.deal.layout)
        states[code].racers[game] = Racer(game, name, player, user is None, ready, online, row)
    if rematches := [state for state in states.values() if state.race.round > 1]:
        _count_earlier_wins(rematches)
    return states


def find(code: str) -> RaceState:
    state = read([code]).get(code)
    if state is None:
        raise unknown()
    return state


def unknown() -> Refused:
    return Refused("not_found", _("There is no race with this code."), 404)


def _first_row(game_id: str, layout: str) -> Row:
    dealt = rules.LAYOUTS[layout]
    return Row(game_id, 0, "", 0, 0, 0, dealt - rules.PILES, 104 - dealt, "playing")


def _count_earlier_wins(states: list[RaceState]) -> None:
    rounds: dict[str, list[tuple[int, int | None]]] = {s.race.series: [] for s in states}
    ended = Race.objects.filter(series__in=rounds).exclude(winner=None, pacer_won=False)
    for series, number, winner in ended.values_list("series", "round", "winner"):
        rounds[series].append((number, winner))
    for state in states:
        earlier = (who for number, who in rounds[state.race.series] if number < state.race.round)
        state.earlier_wins.update(earlier)

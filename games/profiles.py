"""A player's record."""

from collections import defaultdict
from datetime import date, timedelta
from statistics import median_low
from typing import NamedTuple

from django.db.models import Count, F, Min, Q

from accounts.models import Player
from games import rules
from games.models import Game

RECENT = 20
MONTHS = 12

_FAIR_WIN = Q(outcome="won", assisted=False, deal__typed=False) & ~Q(verdict__in=["held", "void"])


class Record(NamedTuple):
    suits: int
    played: int = 0
    won: int = 0
    best_ms: int | None = None

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


def records(player: Player) -> list[Record]:
    """Of finished games on deals that the player did not choose. Each counts once."""
    finished = player.games.exclude(outcome=Game.Outcome.OPEN).filter(deal__typed=False)
    rows = finished.values_list("deal__suits").annotate(
        played=Count("pk"),
        wins=Count("pk", filter=Q(outcome="won") & ~Q(verdict="void")),
        best=Min("elapsed_ms", filter=_FAIR_WIN),
    )
    found = {row[0]: Record(*row) for row in rows}
    return [found.get(suits, Record(suits)) for suits in rules.SUIT_COUNTS]


def race_record(player: Player) -> dict[str, int]:
    return player.games.filter(place__isnull=False).aggregate(
        raced=Count("pk"),
        won=Count("pk", filter=Q(race__winner=F("player"))),
        podiums=Count("pk", filter=Q(place__lte=3)),
    )


def last_months(today: date) -> list[date]:
    months = [today.replace(day=1)]
    while len(months) < MONTHS:
        months.append((months[-1] - timedelta(days=1)).replace(day=1))
    return months[::-1]


def monthly_times(player: Player, since: date) -> dict[int, dict[date, int]]:
    """For each number of suits, the median winning time of each month."""
    wins = player.games.filter(_FAIR_WIN, finished_at__date__gte=since).order_by("deal__suits")
    times: dict[int, dict[date, list[int]]] = defaultdict(lambda: defaultdict(list))
    for suits, day, ms in wins.values_list("deal__suits", "finished_at__date", "elapsed_ms"):
        times[suits][day.replace(day=1)].append(ms)
    return {
        suits: {month: median_low(all_ms) for month, all_ms in months.items()}
        for suits, months in times.items()
    }


def recent(player: Player) -> list[Game]:
    finished = player.games.exclude(outcome=Game.Outcome.OPEN).select_related("deal", "daily")
    return list(finished.order_by("-finished_at")[:RECENT])

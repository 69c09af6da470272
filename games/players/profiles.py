"""A player's record."""

from bisect import insort
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import median_low
from typing import Any, NamedTuple

from django.db.models import Exists, ExpressionWrapper, F, OuterRef, QuerySet, fields
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from games import rules
from games.models import ActionRow, Game
from games.models.game import COUNTED_WIN
from games.play import digest

RECENT = 20
MONTHS = 12
LEFT_AFTER = timedelta(days=1)

_PLAYED = Exists(ActionRow.objects.filter(game=OuterRef("pk")))


class Record(NamedTuple):
    suits: int
    played: int = 0
    won: int = 0
    best_ms: int | None = None

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played) if self.played else 0


@dataclass
class Figures:
    """Of games on deals that the player did not type. Each counts once."""

    played: Counter[int] = field(default_factory=Counter)
    won: Counter[int] = field(default_factory=Counter)
    times: dict[tuple[int, date], list[int]] = field(default_factory=dict)
    """By suits and month, in order: the wins that set a time."""
    races: dict[str, int] = field(default_factory=lambda: {"raced": 0, "won": 0, "podiums": 0})

    def add(self, game: Any) -> None:
        suits = game.deal__suits
        self.played[suits] += 1
        self.won[suits] += game.counted
        if game.counted and not (game.assisted or game.known or game.clock_fault):
            month = timezone.localdate(game.finished_at).replace(day=1)
            insort(self.times.setdefault((suits, month), []), game.elapsed_ms)
        if game.place:
            self.races["raced"] += 1
            self.races["won"] += game.place == 1 and game.race__winner == game.player
            self.races["podiums"] += game.place <= 3

    def records(self) -> list[Record]:
        return [
            Record(suits, self.played[suits], self.won[suits], self._best(suits))
            for suits in rules.SUIT_COUNTS
        ]

    def monthly_times(self, since: date) -> dict[int, dict[date, int]]:
        """For each number of suits, the median winning time of each month."""
        medians: dict[int, dict[date, int]] = defaultdict(dict)
        for (suits, month), times in sorted(self.times.items()):
            if month >= since.replace(day=1):
                medians[suits][month] = median_low(times)
        return dict(medians)

    def _best(self, suits: int) -> int | None:
        return min((ms[0] for (of, _), ms in self.times.items() if of == suits), default=None)


def figures(player: Player) -> Figures:
    games = player.games.filter(deal__typed=False, displaced=False)
    seen_before = player.games.filter(
        _PLAYED, deal=OuterRef("deal"), started_at__lt=OuterRef("finished_at")
    ).exclude(pk=OuterRef("pk"))
    rows = (
        games.exclude(verdict=Game.Verdict.HELD)  # Neither won nor lost until it is ruled on.
        .annotate(counted=ExpressionWrapper(COUNTED_WIN, fields.BooleanField()))
        .annotate(known=Exists(seen_before))
        .values_list(
            *("finished_at", "deal__suits", "counted", "known", "assisted", "clock_fault"),
            *("elapsed_ms", "place", "race__winner", "player"),
            named=True,
        )
    )
    found = digest.read("figures", player.pk, rows, Figures, Figures.add)
    found.played.update(_left(player, games))
    return found


def _left(player: Player, games: QuerySet[Game]) -> list[int]:
    """The suits of each game with a move in it that the player has turned away from.

    It counts as played. If they come back and win it, it counts as won.
    """
    begun = games.filter(_PLAYED, finished_at=None, race=None)
    if not (open_games := list(begun.values_list("deal__suits", "opened_at"))):
        return []
    now, last_opened = timezone.now(), max(opened for _, opened in open_games)
    since = player.games.filter(finished_at__gt=last_opened) | player.games.filter(finished_at=None)
    if now - last_opened > LEFT_AFTER or since.filter(created_at__gt=last_opened).exists():
        last_opened = now
    return [suits for suits, opened in open_games if opened < last_opened]


def last_months(today: date) -> list[date]:
    months = [today.replace(day=1)]
    while len(months) < MONTHS:
        months.append((months[-1] - timedelta(days=1)).replace(day=1))
    return months[::-1]


def history(player: Player) -> QuerySet[Game]:
    """Finished games, the latest first. To page it, filter on `finished_at`, which is indexed."""
    finished = player.games.filter(finished_at__isnull=False)
    return finished.select_related("deal", "daily", "race").order_by("-finished_at")


def recent(player: Player) -> list[Game]:
    return list(history(player)[:RECENT])


def unfinished(player: Player) -> QuerySet[Game]:
    """All that the player can go back to, races included; the one last played first."""
    games = player.games.filter(finished_at=None).exclude(race=None, started_at=None)
    last_open = Coalesce(F("online_until"), F("opened_at"))
    return games.select_related("deal", "daily", "race").order_by(last_open.desc())

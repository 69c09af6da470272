"""Whether a deal is still being played for a result, so that its cards must stay secret."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games.models import Daily, Deal, Game, Race

SAME_RANKS = 96
"""A typed deal with this many of a live deal's 104 ranks in place is a copy of it, whatever its
suits. A much lower bar would let a player test guesses at cards that they have not seen."""


def guarded(deal: Deal, now: datetime) -> bool:
    dailies = Daily.objects.filter(day__gt=Daily.last_closed(now))
    races = Race.objects.filter(ended_at=None)
    if not deal.typed:
        return dailies.filter(deal=deal).exists() or _any_live(races.filter(deal=deal), now)
    ranks = deal.cards[::3]
    return any(_alike(ranks, cards) for cards in dailies.values_list("deal__cards", flat=True)) or (
        _any_live(races.filter(pk__in=_copied(races, ranks)), now)
    )


def require_open(deal: Deal) -> None:
    if guarded(deal, timezone.now()):
        raise still_open()


def still_open() -> Refused:
    message = _(
        "This deal is still being played for a result. It opens when its race ends, "
        "or for a daily at 01:00 UTC on the next day."
    )
    return Refused("still_open", message, 403)


def _copied(races: QuerySet[Race], ranks: str) -> list[str]:
    return [code for code, cards in races.values_list("pk", "deal__cards") if _alike(ranks, cards)]


def _alike(ranks: str, cards: str) -> bool:
    return sum(a == b for a, b in zip(ranks, cards[::3], strict=True)) >= SAME_RANKS


def _any_live(races: QuerySet[Race], now: datetime) -> bool:
    """A race is over from its deadline or its last game's end, a little before it is marked so."""
    return any(
        race.deadline is None
        or (now < race.deadline and race.games.filter(outcome=Game.Outcome.OPEN).exists())
        for race in races
    )

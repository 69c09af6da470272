"""Figures over all of a player's finished games, at a cost that does not grow with their number.

What the older games come to is cached. A read adds those that have finished since.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from games.runtime import shared, topics

T = TypeVar("T")

SETTLES_IN = timedelta(hours=3)
"""Longer than any race, whose places are stored after its games have finished."""
KEEP_SECONDS = 7 * 24 * 3600
FEW = 20
"""Fewer settled games than this are quicker to read again than to cache."""


def outdate(player_id: int) -> None:
    """After any change to one of the player's finished games."""
    shared.changed(topics.record(player_id))


def note_finish(player_id: int, at: datetime) -> None:
    if timezone.now() - at > SETTLES_IN / 10:
        outdate(player_id)


def read(
    name: str,
    player_id: int,
    games: QuerySet[Any, Any],
    empty: Callable[[], T],
    add: Callable[[T, Any], None],
) -> T:
    """`empty()` with each game added in the order of their finish. Rows need a `finished_at`.

    Change the name with the shape of the figures: the cache outlives a release.
    """
    topic = topics.record(player_id)
    key = f"digest:{name}:{player_id}:{shared.stamps(topic)[topic]}"
    figures, since = cache.get(key) or (empty(), None)
    settled, added, latest = timezone.now() - SETTLES_IN, 0, []
    wanted = games.filter(finished_at__gte=since) if since else games.exclude(finished_at=None)
    for game in wanted.order_by("finished_at").iterator(chunk_size=500):
        if game.finished_at < settled:
            add(figures, game)
            added += 1
        else:
            latest.append(game)
    if added >= FEW:
        cache.set(key, (figures, settled), KEEP_SECONDS)
    for game in latest:
        add(figures, game)
    return figures

"""Ends or deletes what was abandoned. Results are never deleted."""

from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Group, Player
from games.deals import pool
from games.models import ActionRow, Device, Game, InboxItem, Race
from games.play import finish

LOBBY_LIFE = timedelta(days=1)
GAME_LIFE = timedelta(days=90)
BATCH = 200
"""Of each kind in one run, so that the database is never held for long."""


def run() -> Counter[str]:
    """How many of each kind were deleted, or for `left` counted as lost."""
    now = timezone.now()
    lobbies = Race.objects.filter(ended_at=None, starts_at=None, created_at__lt=now - LOBBY_LIFE)
    games = Game.objects.filter(outcome="open", race=None, opened_at__lt=now - GAME_LIFE)
    played = Exists(ActionRow.objects.filter(game=OuterRef("pk")))
    left = list(games.filter(played).values_list("pk", "opened_at")[:BATCH])
    for game_id, last_opened in left:
        finish.as_lost(game_id, Game.Ending.LEFT, last_opened)
    # By then the guest's cookie has expired, so nobody can be that guest again.
    forgotten = now - timedelta(seconds=settings.SESSION_COOKIE_AGE, days=1)
    guests = Player.objects.filter(user=None, seen_on__lt=forgotten.date(), games=None)
    remembered = Player.objects.filter(seen_on__gte=forgotten.date())
    return Counter(
        left=len(left),
        lobbies=_delete_with_deals(lobbies.exclude(games__online_until__gt=now)),
        games=_delete_with_deals(games.filter(~played)),
        guests=_delete(guests),
        groups=_delete(Group.objects.filter(members=None)),
        items=_delete(InboxItem.objects.filter(expires_at__lt=now)),
        devices=_delete(Device.objects.filter(~Exists(remembered.filter(pk=OuterRef("player"))))),
        sessions=_delete(Session.objects.filter(expire_date__lt=now)),
    )


@transaction.atomic
def _delete_with_deals(rows: QuerySet[Race] | QuerySet[Game]) -> int:
    batch = dict(rows.values_list("pk", "deal")[:BATCH])
    rows.filter(pk__in=batch).delete()
    pool.discard_unused(list(batch.values()))
    return len(batch)


def _delete(rows: QuerySet[Model]) -> int:
    batch = list(rows.values_list("pk", flat=True)[:BATCH])
    rows.filter(pk__in=batch).delete()
    return len(batch)

"""Stores what version 1.0 left to be inferred: each game's kind, and when each deal opens."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    daily_model, deal_model, game_model, race_model = (
        apps.get_model("games", name) for name in ("Daily", "Deal", "Game", "Race")
    )
    unnamed = game_model.objects.filter(kind="")
    unnamed.filter(race__isnull=False).update(kind="race")
    unnamed.filter(ranked=True).update(kind="daily")
    for daily in daily_model.objects.all():
        closes_at = datetime.combine(daily.day, time(), UTC) + timedelta(hours=25)
        deal_model.objects.filter(pk=daily.deal_id).update(opens_at=closes_at)
        second_attempts = unnamed.filter(daily=daily, created_at__lt=closes_at)
        second_attempts.update(kind="daily", displaced=True)
    unnamed.filter(ghost__isnull=False).update(kind="challenge")
    unnamed.filter(daily__isnull=False).update(kind="past")
    unnamed.update(kind="practice")

    ended_at = Subquery(race_model.objects.filter(deal=OuterRef("pk")).values("ended_at"))
    deal_model.objects.filter(race__ended_at__isnull=False).update(opens_at=ended_at)
    deal_model.objects.filter(pooled=False, race=None, daily=None).update(opens_at=F("created_at"))

    seats = game_model.objects.filter(race__isnull=False).values("race", "player")
    for twice in seats.annotate(seats=Count("pk")).filter(seats__gt=1):
        games = game_model.objects.filter(race=twice["race"], player=twice["player"])
        first = min(games, key=lambda game: (not game.actions.exists(), game.created_at))
        games.exclude(pk=first.pk).update(displaced=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_kinds_and_events")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

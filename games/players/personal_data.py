"""All that is stored about a player, for them to take away."""

import json
from collections.abc import Iterator
from typing import Any

import orjson
from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.deals import secrecy
from games.models import Game
from games.play import replays

BATCH = 50
"""Games in memory at once."""

_FIELDS = (
    *("id", "kind", "created_at", "ranked", "displaced", "assisted"),
    *("outcome", "ending", "verdict", "elapsed_ms", "average_ms", "place"),
)


def as_json(player: Player) -> Iterator[bytes]:
    """One JSON object, in parts."""
    yield json.dumps(about(player), cls=DjangoJSONEncoder)[:-1].encode() + b', "games": ['
    for number, batch in enumerate(games(player)):
        listed = orjson.dumps(batch, DjangoJSONEncoder().default, orjson.OPT_PASSTHROUGH_DATETIME)
        yield b"," * bool(number) + listed[1:-1]
    yield b"]}"


def about(player: Player) -> dict[str, Any]:
    user = player.user
    return {
        "format": 1,
        "name": player.name,
        "created_at": player.created_at,
        "last_seen": player.seen_on,
        "time_zone": player.time_zone or None,
        "account": user
        and {
            "email": user.email,
            "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
            "last_login": user.last_login,
        },
        "preferences": player.preferences,
        "ratings": list(player.ratings.order_by("suits").values("suits", "rating", "races")),
        "groups": [group.name for group in player.groups.all()],
    }


def games(player: Player) -> Iterator[list[dict[str, Any]]]:
    """Oldest first. Each batch is a query of its own, so that no cursor stays open between them."""
    ordered, after = player.games.order_by("created_at", "pk"), Q()
    while ids := list(ordered.filter(after).values_list("pk", flat=True)[:BATCH]):
        batch = list(ordered.filter(pk__in=ids).select_related("deal", "daily"))
        if not batch:
            return
        yield [_game(game) for game in batch]
        last = batch[-1]
        after = Q(created_at__gt=last.created_at) | Q(created_at=last.created_at, pk__gt=last.pk)


def _game(game: Game) -> dict[str, Any]:
    record = replays.export(game)
    if not game.finished or secrecy.is_secret(game.deal, timezone.now()):
        record["deal"] = None
    return {
        **{name: getattr(game, name) for name in _FIELDS},
        "daily": game.daily.day if game.daily else None,
        "race": game.race_id,
        **record,
    }

"""All that is stored about a player, for them to take away."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import orjson
from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.deals import secrecy
from games.models import Challenge, Entrant, Game, Race
from games.play import replays
from games.players import groups
from games.players.inbox import items

BATCH = 50
"""Games, or rows of another list, in memory at once."""

_FIELDS = (
    *("id", "kind", "created_at", "started_at", "finished_at", "local_day", "allow_undo"),
    *("ranked", "displaced", "assisted", "offline", "outcome", "ending", "verdict"),
    *("elapsed_ms", "paused_ms", "average_ms", "merged_from", "place", "points"),
)

Batches = Iterator[list[dict[str, Any]]]


def as_json(player: Player) -> Iterator[bytes]:
    """One JSON object, in parts."""
    yield json.dumps(about(player), cls=DjangoJSONEncoder)[:-1].encode()
    lists = {
        "inbox": _inbox(player),
        "challenges_received": _challenges(player),
        "races_removed_from": _removals(player),
        "games": games(player),
    }
    for name, batches in lists.items():
        yield f', "{name}": ['.encode()
        for number, batch in enumerate(batches):
            text = orjson.dumps(batch, DjangoJSONEncoder().default, orjson.OPT_PASSTHROUGH_DATETIME)
            yield b"," * bool(number) + text[1:-1]
        yield b"]"
    yield b"}"


def about(player: Player) -> dict[str, Any]:
    user = player.user
    devices = player.devices.order_by("seen_at")
    return {
        "format": 1,
        "name": player.name,
        "profile": player.get_absolute_url(),
        "banned": player.banned,
        "created_at": player.created_at,
        "last_seen": player.seen_on,
        "time_zone": player.time_zone or None,
        "account": user
        and {
            "email": user.email,
            "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
            "signed_up": user.date_joined,
            "last_login": user.last_login,
        },
        "preferences": player.preferences,
        "ratings": list(player.ratings.order_by("suits").values("suits", "rating", "races")),
        "groups": [group.name for group in player.groups.all()],
        **groups.about(player),
        # Without their keys, with which a copy of the file could write to the device.
        "push_devices": list(devices.values("endpoint", "kinds", "language", "seen_at")),
    }


def _in_batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    """Each batch is a query of its own, so that no cursor stays open between them."""
    after = 0
    while batch := list(rows.filter(pk__gt=after).order_by("pk")[:BATCH]):
        yield batch
        after = batch[-1].pk


def _inbox(player: Player) -> Batches:
    for batch in _in_batches(items.current().filter(player=player)):
        yield [dict(items.entry(item)) for item in batch]


def _challenges(player: Player) -> Batches:
    for batch in _in_batches(player.challenges.select_related("game__player")):
        yield [
            {"game": row.game_id, "from": row.game.player.name, "created_at": row.created_at}
            for row in batch
        ]


def _removals(player: Player) -> Batches:
    for batch in _in_batches(Race.removed.through.objects.filter(player=player)):
        yield [{"race": row.race_id} for row in batch]


def games(player: Player) -> Batches:
    """Oldest first. Each batch is a query of its own, so that no cursor stays open between them."""
    ordered, after = player.games.order_by("created_at", "pk"), Q()
    while ids := list(ordered.filter(after).values_list("pk", flat=True)[:BATCH]):
        batch = list(ordered.filter(pk__in=ids).select_related("deal", "daily", "race", "analysis"))
        if not batch:
            return
        extras = _beside(ids)
        yield [_game(game) | extras[game.pk] for game in batch]
        last = batch[-1]
        after = Q(created_at__gt=last.created_at) | Q(created_at=last.created_at, pk__gt=last.pk)


def _game(game: Game) -> dict[str, Any]:
    record = replays.export(game)
    if not game.finished or secrecy.is_secret(game.deal, timezone.now()):
        record["deal"] = None
    elif hasattr(game, "analysis"):  # Its winning line would give a secret deal away.
        record["review"] = game.analysis.findings
    if race := game.race:
        record["hosted"] = race.host_id == game.player_id
        record["handicap_ms"] = race.delay_ms(game.pk)
    return {
        **{name: getattr(game, name) for name in _FIELDS},
        "daily": game.daily.day if game.daily else None,
        "race": game.race_id,
        "ghost": game.ghost_id,
        **record,
    }


def _beside(ids: list[str]) -> dict[str, dict[str, Any]]:
    """What other tables hold of these games. A game has only the keys that apply to it."""
    found: dict[str, dict[str, Any]] = defaultdict(dict)
    entrants = Entrant.objects.filter(game__in=ids)
    for game, rating, change in entrants.filter(recording__isnull=True).values_list(
        "game", "rating", "change"
    ):
        found[game] |= {"rating": rating, "rating_change": change}
    for game, race in entrants.filter(recording__isnull=False).values_list("game", "race"):
        found[game].setdefault("ghost_in_races", []).append(race)
    sent = Challenge.objects.filter(game__in=ids, player__banned=False)
    for game, name in sent.values_list("game", "player__name"):
        found[game].setdefault("challenged", []).append(name)
    return found

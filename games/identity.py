"""A player's life: from guest to account, their data, and leaving."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts import groups, names
from accounts.models import Player, User
from accounts.refusals import Refused
from accounts.visitors import GUEST_KEY, session_guest
from games import cleanup, replays, secrecy, standings
from games.broadcast import hub
from games.models import Game, Race


def session_tag(session_key: str | None) -> str:
    """Names a session in news without giving its key away."""
    return hashlib.sha256((session_key or "").encode()).hexdigest()[:16]


def close_sockets(player_id: int, session: str = "*") -> None:
    """Closes all of them. Those of a session other than the one named may connect again."""
    hub.publish_on_commit(f"player:{player_id}", session, key=session)


def on_login(request: HttpRequest, user: User, **signal: Any) -> None:
    guest = session_guest(request)
    request.session.pop(GUEST_KEY, None)
    vars(request).pop("player", None)
    adopt(user, guest)


def on_logout(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user and (player := Player.objects.filter(user=user).first()):
        close_sockets(player.pk, session_tag(request.session.session_key))


@transaction.atomic
def adopt(user: User, guest: Player | None) -> Player:
    """The user's player, now holding all that the guest had."""
    player = Player.objects.filter(user=user).first()
    if player is None:
        player = guest or names.new_player()
        player.user = user
        player.save(update_fields=["user"])
        with suppress(Refused):  # A name made on the command line may not be a fit one.
            names.rename(player, user.username)
    elif guest and not guest.banned:
        _merge(guest, player)
    else:
        return player
    standings.rebuild(player.pk)
    return player


def _merge(guest: Player, player: Player) -> None:
    standings.remove(guest.pk)
    attempts = {game.daily_id: game for game in player.games.filter(ranked=True)}
    for game in guest.games.filter(ranked=True, daily__in=list(attempts)):
        # The earlier one counts: the later may have been played knowing the cards.
        later = max(game, attempts[game.daily_id], key=lambda g: g.started_at or timezone.now())
        Game.objects.filter(pk=later.pk).update(ranked=False, verdict="")
    lobbies = Race.objects.filter(starts_at=None, games__player=player)
    guest.games.filter(race__in=lobbies).delete()
    guest.games.update(player=player)
    Race.objects.filter(host=guest).update(host=player)
    Race.objects.filter(winner=guest).update(winner=player)
    player.groups.add(*guest.groups.all())
    player.preferences = guest.preferences | player.preferences
    player.save(update_fields=["preferences"])
    close_sockets(guest.pk, session="")
    guest.delete()


@transaction.atomic
def erase(player: Player) -> None:
    """Deletes the player, their account and their games."""
    standings.remove(player.pk)
    for group in player.groups.all():
        groups.leave(player, group.code)
    deals = list(player.games.values_list("deal", flat=True))
    close_sockets(player.pk)
    (player.user or player).delete()
    cleanup.delete_unused_deals(deals)


def personal_data(player: Player) -> dict[str, Any]:
    user = player.user
    return {
        "format": 1,
        "name": player.name,
        "created_at": player.created_at,
        "last_seen": player.seen_on,
        "account": user and {"email": user.email, "last_login": user.last_login},
        "preferences": player.preferences,
        "groups": [group.name for group in player.groups.all()],
        "games": list(_games(player)),
    }


def _games(player: Player) -> Iterator[dict[str, Any]]:
    now = timezone.now()
    fields = "id", "created_at", "ranked", "assisted", "outcome", "verdict", "elapsed_ms", "place"
    for game in player.games.select_related("deal", "daily").order_by("created_at").iterator():
        record = replays.export(game)
        if not game.finished or secrecy.guarded(game.deal, now):
            record["deal"] = None
        yield {
            **{name: getattr(game, name) for name in fields},
            "daily": game.daily.day if game.daily else None,
            "race": game.race_id,
            **record,
        }

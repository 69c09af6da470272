"""What a player's friends, the members of their groups, are doing."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date
from typing import Literal, NamedTuple

from django.db.models import BooleanField, Count, ExpressionWrapper
from django.utils import timezone

from accounts.models import Group, Player
from games.models import Daily, Game, Race
from games.models.game import COUNTED_WIN
from games.modes.league import lobbies as group_lobbies
from games.players import visits

Dailies = dict[int, Literal["won", "tried"]]
"""By suits. A deal that has not been tried is missing."""


class Call(NamedTuple):
    group: Group
    race: Race
    running: bool
    players: int


class Friend(NamedTuple):
    player: Player
    here: bool
    dailies: Dailies


def lobbies(player: Player) -> list[Call]:
    """For each group its open lobby or, failing that, its running race. Lobbies come first."""
    races = group_lobbies.live(timezone.now()).filter(group__members=player)
    calls: dict[Group, Call] = {}
    counted = races.select_related("group").defer("pacer_line").annotate(seats=Count("games"))
    for race in sorted(counted, key=lambda race: (race.starts_at is not None, race.created_at)):
        if group := race.group:
            calls.setdefault(group, Call(group, race, race.starts_at is not None, race.seats))
    return list(calls.values())


def around(player: Player, day: date, limit: int = 8) -> list[Friend]:
    """Those who are in one of the player's rooms, and then those who played last."""
    shared = player.groups.all()
    members = Group.members.through.objects.filter(group__in=shared).values("player")
    others = Player.objects.filter(pk__in=members, banned=False).exclude(pk=player.pk)
    here = ExpressionWrapper(visits.here(shared, timezone.now()), BooleanField())
    found = list(others.annotate(here=here).order_by("-here", "-seen_on", "name")[:limit])
    played = dailies([friend.pk for friend in found], day)
    return [Friend(friend, friend.here, played.get(friend.pk, {})) for friend in found]


def dailies(player_ids: Collection[int], day: date) -> dict[int, Dailies]:
    """By player. A win that is held or void is only a try."""
    found: dict[int, Dailies] = defaultdict(dict)
    attempts = Game.objects.filter(
        player__in=player_ids, daily__in=Daily.objects.filter(day=day), ranked=True
    )
    won = ExpressionWrapper(COUNTED_WIN, BooleanField())
    for player, suits, counted in attempts.values_list("player", "daily__suits", won):
        found[player][suits] = "won" if counted else "tried"
    return dict(found)

from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from ninja import Body, Router

from accounts import limits
from accounts.models import Player
from accounts.visitors import acting_player, admitted, current_player
from games.api import bodies
from games.players import identity
from games.wire import Me, Preferences

router = Router(tags=["me"])


def describe(player: Player | None) -> Me:
    if player is None:
        return {"name": None, "guest": True, "preferences": {}}
    preferences = cast(Preferences, player.preferences)
    return {"name": player.name, "guest": player.guest, "preferences": preferences}


@router.get("/me", response=Me)
def who(request: HttpRequest) -> Me:
    """Sets the csrftoken cookie. `name` is null before the visitor's first POST."""
    get_token(request)
    return describe(current_player(request))


@router.post("/me", response=Me)
def rename(request: HttpRequest, body: bodies.Named) -> Me:
    player = acting_player(request)
    limits.RENAMES.spend(player.pk, request)
    identity.rename(player, body.name)
    return describe(player)


@router.post("/me/preferences", response=Me)
def set_preferences(request: HttpRequest, body: Body[Preferences]) -> Me:
    """Changes the options that are given, and keeps the rest."""
    player = acting_player(request)
    player.preferences |= body
    player.save(update_fields=["preferences"])
    return describe(player)


@router.post("/me/language", response=Me)
def set_language(request: HttpRequest, body: bodies.Language, response: HttpResponse) -> Me:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        body.language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )
    return describe(acting_player(request) if admitted(request) else None)

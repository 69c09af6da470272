from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.players.inbox import devices, items, words


@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    """The page's script marks the items as read."""
    player = current_player(request)
    newest = items.newest(player.pk) if player else []
    device = devices.of_session(request).filter(player=player).order_by("seen_at").last()
    context = {
        "items": [(item, words.text(item), words.path(item)) for item in newest],
        "kinds": words.LABELS if player and settings.PUSH_SERVICES else None,
        "pushed": device.kinds if device else (),
    }
    return render(request, "games/inbox.html", context)

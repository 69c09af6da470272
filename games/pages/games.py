from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.deals import secrecy
from games.pages import attempts
from games.play import lookup, replays
from games.web import summary, today
from games.web.links import absolute


@require_safe
def table(request: HttpRequest, id: str) -> HttpResponse:
    game, player = lookup.find(id), current_player(request)
    if game.race:
        return redirect(game.race)
    if game.finished and game.player != player:
        return redirect("challenge", id)  # What a friend wants of an address copied from the bar.
    info = summary.describe(lookup.own(player, id), absolute(request, ""))
    return render(request, "games/play.html", {"game": info, "boot": {"game": info}})


@require_safe
def replay(request: HttpRequest, id: str) -> HttpResponse:
    moderator = request.user.has_perm("games.view_game")
    game = replays.watchable(id, current_player(request), moderator=moderator)
    return render(request, "games/replay.html", {"game": game, "boot": {"replay": game.id}})


@require_safe
def challenge(request: HttpRequest, id: str) -> HttpResponse:
    game, player = lookup.finished(id), current_player(request)
    now = today.read()
    todays = game.daily is not None and game.daily.day == now.day
    attempt = attempts.on([now.day], player if todays else None)[now.day, game.deal.suits]
    context = {
        "game": game,
        "today": now if todays else None,
        "guarded": secrecy.is_secret(game.deal, timezone.now()),
        "attempt": attempt.game,
        "why": attempt.why_unlisted(),
    }
    return render(request, "games/challenge.html", context)

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits
from accounts.models import Player
from accounts.refusals import Refused
from accounts.visitors import current_player
from games.leaderboards import ladder
from games.models import Rating
from games.modes import challenges, daily
from games.modes.league import rivals
from games.players import badges, identity, personal_data, profiles
from games.runtime import events
from games.web import plots, today


@require_safe
def profile(request: HttpRequest, code: str) -> HttpResponse:
    subject = get_object_or_404(Player, code=code, banned=False)
    span = profiles.last_months(today.read().day)
    events.await_own(viewer := current_player(request))
    figures = profiles.figures(subject)
    context = {
        "subject": subject,
        "records": figures.records(),
        "streak": daily.streak(subject.pk),
        "races": figures.races,
        "plot": plots.months(figures.monthly_times(span[0]), span),
        "games": profiles.recent(subject),
        "ratings": [_rated(row) for row in subject.ratings.filter(races__gt=0).order_by("suits")],
        "months": badges.shelf(subject.pk, span),
        "own": viewer == subject,
        "mates": viewer != subject and challenges.are_mates(viewer, subject),
        "duels": rivals.between(viewer, subject) if viewer and viewer != subject else None,
    }
    return render(request, "games/profile.html", context)


def _rated(row: Rating) -> dict[str, object]:
    points, before = ladder.graph(row)
    return {
        "suits": row.suits,
        "rung": ladder.places(row.suits, "everyone", [row.player_id]).get(row.player_id),
        "plot": plots.rating(points, before) if points else None,
    }


@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    return render(request, "games/settings.html")


@require_safe
def download(request: HttpRequest) -> HttpResponse | StreamingHttpResponse:
    player = _known(request)
    limits.EXPORTS.spend(player.pk)
    headers = {"Content-Disposition": 'attachment; filename="spider-data.json"'}
    headers["Content-Type"] = "application/json"
    parts = personal_data.as_json(player)
    if not player.games.all()[personal_data.BATCH :].exists():
        return HttpResponse(parts, headers=headers)
    return StreamingHttpResponse(_one_at_a_time(parts), headers=headers)


async def _one_at_a_time(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would gather all of a plain iterator in memory before it sent any."""
    while part := await sync_to_async(lambda: next(parts, b""))():
        yield part


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    player = _known(request)
    if request.method != "POST":
        return render(request, "games/delete.html")
    auth.logout(request)
    identity.erase(player)
    messages.success(request, _("Your games and your name have been deleted."))
    return redirect("home")


def _known(request: HttpRequest) -> Player:
    player = current_player(request)
    if player is None:
        raise Refused("no_player", _("Nothing is stored about you yet."), 404)
    return player

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits
from accounts.models import Player
from accounts.refusals import Refused
from accounts.visitors import current_player
from games import daily, identity, profiles
from games.pages import plots


@require_safe
def profile(request: HttpRequest, code: str) -> HttpResponse:
    subject = get_object_or_404(Player, code=code, banned=False)
    span = profiles.last_months(timezone.localdate())
    context = {
        "subject": subject,
        "records": profiles.records(subject),
        "streak": daily.streak(subject.pk),
        "races": profiles.race_record(subject),
        "plot": plots.months(profiles.monthly_times(subject, span[0]), span),
        "recent": profiles.recent(subject),
    }
    return render(request, "games/profile.html", context)


@require_safe
def settings(request: HttpRequest) -> HttpResponse:
    return render(request, "games/settings.html")


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    player = _known(request)
    limits.EXPORTS.spend(player.pk)
    headers = {"Content-Disposition": 'attachment; filename="spider-data.json"'}
    return JsonResponse(identity.personal_data(player), headers=headers)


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

from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games import play, summary
from games.links import absolute
from games.races import state, upkeep


@require_safe
def room(request: HttpRequest, code: str) -> HttpResponse:
    stands, player = upkeep.tend(state.find(code)), current_player(request)
    seat = next((r.id for r in stands.racers.values() if player and r.player_id == player.pk), None)
    boot = {
        "code": code,
        "url": absolute(request, stands.race.get_absolute_url()),
        "race": stands.snapshot(timezone.now()),
        "game": summary.describe(play.find(seat), absolute(request, "")) if seat else None,
    }
    return render(request, "games/race.html", {"race": stands.race, "boot": boot})


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    picture, link = BytesIO(), absolute(request, state.find(code).race.get_absolute_url())
    segno.make_qr(link).save(picture, kind="svg", omitsize=True, border=3, light="#fff")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")

from io import BytesIO

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.models import Race
from games.modes.races import reading
from games.play import lookup
from games.runtime import events
from games.web import summary
from games.web.links import absolute


@require_safe
def room(request: HttpRequest, code: str) -> HttpResponse:
    events.await_own(player := current_player(request))
    race_state = reading.find(code)
    seat = next(
        (r.id for r in race_state.racers.values() if player and r.player_id == player.pk), None
    )
    boot = {
        "code": code,
        "url": absolute(request, race_state.race.get_absolute_url()),
        "race": race_state.snapshot(timezone.now()),
        "game": summary.describe(lookup.find(seat), absolute(request, "")) if seat else None,
    }
    return render(request, "games/race.html", {"race": race_state.race, "boot": boot})


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    race = Race.objects.filter(pk=code).first()
    if race is None:
        raise reading.unknown()
    picture, link = BytesIO(), absolute(request, race.get_absolute_url())
    segno.make_qr(link).save(picture, kind="svg", omitsize=True, border=3, light="#fff")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")

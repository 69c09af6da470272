from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import groups
from accounts.models import Group
from accounts.visitors import current_player
from games.leaderboards.reading import TOP
from games.pages import attempts
from games.pages.boards import socket_for
from games.runtime import events
from games.web import today
from games.web.live import LiveGroup
from games.web.query import read_suits


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    joined = Group.objects.filter(pk__in=player.groups.all() if player else [])
    listed = joined.annotate(size=Count("members")).order_by("name")
    return render(request, "games/groups.html", {"groups": listed})


@require_safe
def group(request: HttpRequest, code: str) -> HttpResponse:
    found, viewer, now = groups.find(code), current_player(request), today.read()
    suits = read_suits(request.GET.get("suits", "1"))
    events.await_own(viewer)
    drawn = LiveGroup(found, suits, now.day).drawn()
    member = viewer is not None and viewer.pk in drawn.member_ids
    attempt = attempts.on([now.day], viewer if member else None)[now.day, suits]
    context = {
        "today": now,
        "group": found,
        "members": drawn.members,
        "member": member,
        "alone": len(drawn.member_ids) == 1,
        "suits": suits,
        "boards": [
            (period, sheet.html(sheet.snapshot.own(viewer)), sheet.snapshot.total > TOP)
            for period, sheet in drawn.sheets.items()
        ],
        "game": attempt.game,
        "why": attempt.why_unlisted(),
        "boot": {"live": socket_for(viewer, f"groups/{found.code}?suits={suits}&date={now.day}")},
    }
    return render(request, "games/group.html", context)

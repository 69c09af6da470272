from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import groups
from accounts.models import Group
from accounts.visitors import current_player
from games.deals import days
from games.leaderboards.boards import Board
from games.pages.boards import shown
from games.web.query import read_suits


@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    joined = Group.objects.filter(pk__in=player.groups.all() if player else [])
    listed = joined.annotate(size=Count("members")).order_by("name")
    return render(request, "games/groups.html", {"groups": listed})


@require_safe
def group(request: HttpRequest, code: str) -> HttpResponse:
    found, viewer = groups.find(code), current_player(request)
    suits, today = read_suits(request.GET.get("suits", "1")), days.today()
    members = list(found.members.order_by("name"))
    context = {
        "group": found,
        "members": members,
        "member": viewer in members,
        "suits": suits,
        "day": shown(Board(suits, "day", today), viewer, found),
        "week": shown(Board(suits, "week", today), viewer, found),
        "boot": {"live": suits},
    }
    return render(request, "games/group.html", context)

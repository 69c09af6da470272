from django.http import HttpRequest
from django.urls import reverse
from ninja import Router

from accounts import groups
from accounts.models import Group
from accounts.visitors import acting_player, current_player
from games.api import bodies
from games.web.links import absolute
from games.wire import GroupLink

router = Router(tags=["groups"])


def _link(request: HttpRequest, group: Group) -> GroupLink:
    return {"code": group.code, "url": absolute(request, group.get_absolute_url())}


@router.post("/groups", response=GroupLink)
def new_group(request: HttpRequest, body: bodies.Named) -> GroupLink:
    return _link(request, groups.create(acting_player(request), body.name))


@router.post("/groups/{code}/join", response=GroupLink)
def join_group(request: HttpRequest, code: str) -> GroupLink:
    return _link(request, groups.join(acting_player(request), code))


@router.post("/groups/{code}/leave", response=GroupLink)
def leave_group(request: HttpRequest, code: str, unless_last: bool = False) -> GroupLink:
    """The last member to leave ends the group, or with `unless_last` is refused.

    `url` is the list of the caller's groups.
    """
    player = current_player(request)
    if not (player and player.banned):  # A ban keeps nobody in a group.
        player = acting_player(request)
    groups.leave(player, code, unless_last=unless_last)
    return {"code": code, "url": absolute(request, reverse("groups"))}

"""Groups of friends."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Group, Player
from accounts.names import tidy
from accounts.refusals import Refused

MAX_MEMBERS = 200
MAX_GROUPS = 20


def find(code: str) -> Group:
    group = Group.objects.filter(code=code).first()
    if group is None:
        raise Refused("not_found", _("There is no group with this code."), 404)
    return group


@transaction.atomic
def create(player: Player, name: str) -> Group:
    group = Group.objects.create(name=tidy(name, limit=40))
    return join(player, group.code)


@transaction.atomic
def join(player: Player, code: str) -> Group:
    group = find(code)
    if not group.members.contains(player):
        if group.members.count() >= MAX_MEMBERS:
            message = _("A group holds %(limit)d players at most.") % {"limit": MAX_MEMBERS}
            raise Refused("group_full", message, 409)
        if player.groups.count() >= MAX_GROUPS:
            message = _("A player can be in %(limit)d groups at most.") % {"limit": MAX_GROUPS}
            raise Refused("too_many_groups", message, 409)
        group.members.add(player)
    return group


@transaction.atomic
def leave(player: Player, code: str, *, unless_last: bool = False) -> None:
    # Locked, or two who leave at once would each count on the other to stay.
    Group.objects.select_for_update(no_key=True).filter(code=code).first()
    group = find(code)
    group.members.remove(player)
    if not group.members.exists():
        if unless_last:
            message = _("You are the last member, so leaving would end this group.")
            raise Refused("last_member", message, 409)
        group.delete()

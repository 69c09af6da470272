"""Tells all that show a group when its name or its members change.

`accounts.groups` and the admin change groups but know nothing of boards, hence the signals.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models.signals import m2m_changed, post_delete, post_save
from django.dispatch import receiver

from accounts.models import Group, Player
from games.models import Stamp
from games.runtime import shared, topics
from games.runtime.hub import hub


def announce(player: Player) -> None:
    """The player looks different in a list of members."""
    _changed(player.groups.values_list("pk", flat=True))


def _changed(codes: Iterable[str]) -> None:
    for code in sorted(codes):  # In one order, or two transactions could lock each other out.
        shared.changed(topics.group(code))


@receiver(m2m_changed, sender=Group.members.through)
def _members_changed(instance: Group | Player, action: str, pk_set: Any, **signal: Any) -> None:
    if isinstance(instance, Group):
        if action.startswith("post_") and pk_set != set():
            _changed([instance.code])
    elif action == "pre_clear":
        announce(instance)
    elif action in ("post_add", "post_remove"):
        _changed(pk_set)


@receiver(post_save, sender=Group)
def _saved(instance: Group, **signal: Any) -> None:
    _changed([instance.code])


@receiver(post_delete, sender=Group)
def _deleted(instance: Group, **signal: Any) -> None:
    Stamp.objects.filter(topic=topics.group(instance.code)).delete()
    hub.publish_on_commit(topics.group(instance.code))

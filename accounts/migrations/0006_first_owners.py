"""Each group is given to the member who joined it first: its maker, unless they have left."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Coalesce


def give_owners(apps: Any, schema_editor: Any) -> None:
    group = apps.get_model("accounts", "Group")
    members = group.members.through.objects.filter(group=OuterRef("pk"))
    first = members.order_by("player__banned", "pk")[:1]
    group.objects.filter(owner=None).update(
        owner=Subquery(first.values("player")),
        time_zone=Coalesce(Subquery(first.values("player__time_zone")), Value("")),
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_group_owners")]

    operations = [migrations.RunPython(give_owners, migrations.RunPython.noop)]

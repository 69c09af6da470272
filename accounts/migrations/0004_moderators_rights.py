"""Lets those who are moderators already delete groups and write the notice."""

from typing import Any

from django.db import migrations

RIGHTS = {"group": ["delete"], "notice": ["view", "add", "change", "delete"]}


def grant(apps: Any, schema_editor: Any) -> None:
    moderators = apps.get_model("accounts", "User").objects.filter(
        is_staff=True,
        user_permissions__codename="change_group",
        user_permissions__content_type__app_label="accounts",
    )
    kinds = apps.get_model("contenttypes", "ContentType").objects
    permissions = apps.get_model("auth", "Permission").objects
    for moderator in moderators:
        for model, verbs in RIGHTS.items():
            # Django makes a new model's permissions only after the last migration.
            kind, _ = kinds.get_or_create(app_label="accounts", model=model)
            for verb in verbs:
                right, _ = permissions.get_or_create(
                    content_type=kind,
                    codename=f"{verb}_{model}",
                    defaults={"name": f"Can {verb} {model}"},
                )
                moderator.user_permissions.add(right)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_notice_and_recovery"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(grant, migrations.RunPython.noop)]

from typing import Any

from django.contrib.auth.models import Permission
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import names

# A right added here needs a migration too, for those who are moderators already.
RIGHTS = [
    *("view_game", "change_game", "view_player", "change_player"),
    *("view_group", "change_group", "delete_group"),
    *("view_notice", "add_notice", "change_notice", "delete_notice"),
]


class Command(BaseCommand):
    help = "Make a registered player a moderator, who can use /admin/."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--revoke", action="store_true", help="take the role away")

    def handle(self, *, name: str, revoke: bool, **options: Any) -> None:
        user = names.account(name)
        if user is None:
            raise CommandError(f"No account is named {name}. Sign up on the site first.")
        ours = Permission.objects.filter(content_type__app_label__in=["games", "accounts"])
        user.user_permissions.set([] if revoke else ours.filter(codename__in=RIGHTS))
        user.is_staff = not revoke
        user.save(update_fields=["is_staff"])
        self.stdout.write(f"{user.username} is {'no longer' if revoke else 'now'} a moderator.")

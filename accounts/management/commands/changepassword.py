from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts import names


class Command(changepassword.Command):
    help = "Change a registered player's password."

    def handle(self, *args: Any, **options: Any) -> Any:
        if user := names.account(options["username"] or ""):
            options["username"] = user.username
        return super().handle(*args, **options)

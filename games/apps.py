from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.jobs import roster
        from games.players import identity

        roster.enlist()
        # Signals, because allauth owns the views that log a user in and out.
        user_logged_in.connect(identity.on_login)
        user_logged_out.connect(identity.on_logout)

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from accounts import invitations


class Command(BaseCommand):
    help = (
        f"Print a link that lets people into an invite-only site for {invitations.LIFE.days} days."
    )

    def handle(self, **options: Any) -> None:
        self.stdout.write((settings.PUBLIC_URL or "http://localhost:8000") + invitations.new_path())
        if not settings.PUBLIC_URL:
            self.stderr.write("SPIDER_PUBLIC_URL is not set, so check the link's host and port.")

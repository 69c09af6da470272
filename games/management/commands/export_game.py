import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.refusals import Refused
from games.play import lookup, replays


class Command(BaseCommand):
    help = "Print a game's deal and actions as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id")

    def handle(self, *, id: str, **options: Any) -> None:
        try:
            game = lookup.find(id)
        except Refused as refused:
            raise CommandError(refused.message) from None
        self.stdout.write(json.dumps(replays.export(game)))

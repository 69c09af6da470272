import os
import subprocess
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import connection
from filelock import FileLock


class Command(BaseCommand):
    help = "Migrate the database, then serve pages and sockets."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-dealer", action="store_true", help="do not stock deals")

    def handle(self, *, host: str, port: int, no_dealer: bool, **options: Any) -> None:
        from daphne.endpoints import build_endpoint_description_strings
        from daphne.server import Server

        from spider_site.asgi import application

        with FileLock(settings.DATA_DIR / "migrate.lock"):
            call_command("migrate", verbosity=0)
        connection.close()
        dealer = None
        if not no_dealer:
            command = [sys.executable, "-m", "spider_site", "dealer", "--parent", str(os.getpid())]
            dealer = subprocess.Popen(command)
        try:
            Server(
                application,
                endpoints=build_endpoint_description_strings(host=host, port=port),
                websocket_max_message_size=65536,
                websocket_max_frame_size=65536,
                ready_callable=lambda: print(f"Spider is at http://{host}:{port}/", flush=True),
            ).run()
        finally:
            if dealer:
                dealer.terminate()

"""The ASGI application: Django for pages and JSON, Channels for sockets."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
pages = get_asgi_application()

# These import models, so they wait for Django to be set up.
from games.broadcast import hub  # noqa: E402
from games.sockets.routing import sockets  # noqa: E402

router = ProtocolTypeRouter({"http": pages, "websocket": sockets})


async def application(scope: Any, receive: Any, send: Any) -> None:
    hub.start()  # Daphne has no lifespan events, and the hub needs the running loop.
    await router(scope, receive, send)

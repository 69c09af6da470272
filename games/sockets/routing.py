from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from games.sockets.base import Socket
from games.sockets.board import BoardSocket
from games.sockets.game import GameSocket
from games.sockets.inbox import InboxSocket
from games.sockets.race import RaceSocket
from games.sockets.room import GroupSocket
from games.sockets.table import TableSocket

_ROUTES: dict[str, Any] = {
    r"^ws/games/(?P<id>[\w-]{1,64})/?$": GameSocket,
    r"^ws/races/(?P<code>[\w-]{1,64})/?$": RaceSocket,
    r"^ws/races/(?P<code>[\w-]{1,64})/tables/(?P<id>[\w-]{1,64})/?$": TableSocket,
    r"^ws/boards/(?P<suits>[124])/?$": BoardSocket,
    r"^ws/groups/(?P<code>[\w-]{1,64})/?$": GroupSocket,
    r"^ws/inbox/?$": InboxSocket,
    r"": Socket,
}
_patterns: list[Any] = [re_path(route, socket.as_asgi()) for route, socket in _ROUTES.items()]

sockets = URLRouter(_patterns)

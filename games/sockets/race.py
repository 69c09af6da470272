"""The race socket: a snapshot, and then what changes."""

from typing import Any

from accounts.models import Player
from games.races import state
from games.sockets.base import Socket
from games.sockets.watch import watches


class RaceSocket(Socket):
    kind = "race"

    def admit(self, player: Player | None, **route: str) -> None:
        self.code = route["code"]
        self._first: Any = state.find(self.code)

    async def opened(self) -> None:
        first, self._first = self._first, None
        watch = watches.of(self.code)
        await watch.welcome(self, first)

    def closed(self) -> None:
        watches.leave(self.code, self)

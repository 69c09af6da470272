"""The race socket: a snapshot, and then what changes."""

import orjson

from accounts.models import Player
from games.models import Race
from games.modes.races import reading
from games.sockets.base import MAX_MESSAGE, Socket
from games.sockets.watch import watches


def _wish(text: str | None) -> bool | None:
    """Whether the message turns reactions on or off, if it does either."""
    try:
        message = orjson.loads(text if text and len(text) <= MAX_MESSAGE else "")
        return message["on"] is True if message["type"] == "reactions" else None
    except (ValueError, LookupError, TypeError):
        return None


class RaceSocket(Socket):
    kind = "race"

    def admit(self, player: Player | None, **route: str) -> None:
        self.code = route["code"]
        if not Race.objects.filter(pk=self.code).exists():
            raise reading.unknown()

    async def opened(self) -> None:
        await watches.of(self.code).welcome(self)

    async def received(self, text: str | None) -> None:
        wish = _wish(text)
        if wish is None:
            await super().received(text)
        elif self.within_rate():
            listeners = watches.of(self.code).listeners
            (listeners.add if wish else listeners.discard)(self)

    def closed(self) -> None:
        watches.leave(self.code, self)

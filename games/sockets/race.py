"""The race socket: a snapshot, and then what changes."""

from accounts.models import Player
from games.models import Race
from games.modes.races import reading
from games.sockets.base import Socket
from games.sockets.watch import watches


class RaceSocket(Socket):
    kind = "race"

    def admit(self, player: Player | None, **route: str) -> None:
        self.code = route["code"]
        if not Race.objects.filter(pk=self.code).exists():
            raise reading.unknown()

    async def opened(self) -> None:
        await watches.of(self.code).welcome(self)

    def closed(self) -> None:
        watches.leave(self.code, self)

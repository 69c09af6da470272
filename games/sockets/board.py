"""Tells an open leaderboard page that it is out of date."""

from typing import Any

from accounts.models import Player
from games.runtime import topics
from games.runtime.hub import hub
from games.sockets.base import Socket


class BoardSocket(Socket):
    kind = "board"

    def admit(self, player: Player | None, **route: str) -> None:
        self.suits = route["suits"]

    async def opened(self) -> None:
        self.listen(topics.board(self.suits), self._changed)

    def _changed(self, news: list[Any]) -> None:
        hub.spawn(self.tell({"type": "board"}))

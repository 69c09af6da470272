"""The sockets of open leaderboard pages."""

from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict

from accounts.models import Player
from accounts.refusals import Refused
from games.runtime import topics
from games.runtime.hub import hub
from games.sockets.base import Socket
from games.sockets.feed import Feed
from games.web import boards
from games.web.live import Subject
from games.web.query import pick


class Follower(Socket):
    """Gets its subject whole, on opening and after each change."""

    kind = "board"
    subject: Subject | None = None
    _feed: Feed | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._query_string = scope["query_string"]
        await super().__call__(scope, receive, send)

    @property
    def query(self) -> QueryDict:
        try:
            return QueryDict(self._query_string)
        except TooManyFieldsSent:
            raise Refused("bad_request", "The socket's query has too many fields.") from None

    @property
    def language(self) -> str:
        return pick(self.query, "language", [self.visitor.language, *dict(settings.LANGUAGES)])

    async def opened(self) -> None:
        if self.subject:
            self._feed = Feed.of(self.subject, self.language)
            await self._feed.welcome(self)

    def closed(self) -> None:
        if self._feed:
            self._feed.leave(self)


class BoardSocket(Follower):
    """With no query it only says that the boards have changed."""

    def admit(self, player: Player | None, **route: str) -> None:
        self.suits, query = int(route["suits"]), self.query
        if query.keys() & {"kind", "period", "order", "who", "date"}:
            named = player.groups.all() if player else []
            self.subject = boards.asked(self.suits, query, {each.code: each for each in named})

    async def opened(self) -> None:
        if self.subject is None:
            self.listen(topics.board(self.suits), self._changed)
        await super().opened()

    def _changed(self, news: list[Any]) -> None:
        hub.spawn(self.tell({"type": "board"}))

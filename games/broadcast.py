"""Carries news between sockets. News is a courtesy: all that matters is in the database.

Each tick, a process hands its news to its own listeners, and sends it to the other processes as
one message on the channel layer. So a move costs no call to Redis, and a socket no subscription.
"""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import orjson
from channels.layers import get_channel_layer
from django.db import transaction

from accounts.codes import new_code
from games import metrics

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
GROUP = "news"
PULSE_SECONDS, SILENCE_SECONDS = 1, 4
"""A process hears its own pulse, so silence means a dead subscription, whatever killed it."""

Listener = Callable[[list[Any]], None]
"""Gets the latest item for each key that was published on its topic in one tick."""


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._layer: Any = None
        self._origin = new_code()
        self._listeners: dict[str, set[Listener]] = {}
        self._outbox: dict[str, dict[str, Any]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._flows = True

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._layer = get_channel_layer()
        metrics.NEWS_FLOWS.set_function(lambda: self._flows)
        if self._layer:
            self.spawn(self._receive())
            self.spawn(self._pulse())

    async def settle(self) -> None:
        """Before the process ends: gives the last news its tick."""
        if self._layer:
            await asyncio.sleep(2 * TICK_SECONDS)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs work in the background, apart from the request or socket that asked for it."""
        task = asyncio.get_running_loop().create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def listen(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)

    def ignore(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    def publish(self, topic: str, item: Any = None, key: str = "") -> None:
        """From the event loop. Within a tick, a later item replaces one of the same key."""
        if not self._outbox:
            asyncio.get_running_loop().call_later(TICK_SECONDS, self._flush)
        self._outbox.setdefault(topic, {})[key] = item

    def publish_on_commit(self, topic: str, item: Any = None, key: str = "") -> None:
        """From any other thread. A command has no sockets and no loop, and tells nobody."""
        if loop := self._loop:
            transaction.on_commit(lambda: loop.call_soon_threadsafe(self.publish, topic, item, key))

    def _flush(self) -> None:
        news = {topic: list(items.values()) for topic, items in self._outbox.items()}
        self._outbox = {}
        self._deliver(news)
        if self._layer:
            self.spawn(self._send(news))

    def _deliver(self, news: dict[str, list[Any]]) -> None:
        for topic, items in news.items():
            for listener in tuple(self._listeners.get(topic, ())):
                try:
                    listener(items)
                except Exception:
                    logger.exception("A listener to %s failed", topic)

    async def _send(self, news: dict[str, list[Any]]) -> None:
        with suppress(Exception):  # `_receive` notices an outage, and reports it.
            async with asyncio.timeout(2):
                message = {"type": "news", "origin": self._origin, "news": orjson.dumps(news)}
                await self._layer.group_send(GROUP, message)

    async def _pulse(self) -> None:
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            await self._send({})

    async def _receive(self) -> None:
        while True:
            try:
                await self._subscribe()
            except Exception as error:
                if self._flows:
                    logger.warning("Redis is silent, so live views will lag: %r", error)
                self._flows = False
            with suppress(Exception):
                await self._layer.flush()
            await asyncio.sleep(PULSE_SECONDS)

    async def _subscribe(self) -> None:
        async with asyncio.timeout(SILENCE_SECONDS):
            channel = await self._layer.new_channel()
            await self._layer.group_add(GROUP, channel)
        while True:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await self._layer.receive(channel)
            if not self._flows:
                logger.warning("Redis carries news again.")
                self._flows = True
            if message["origin"] != self._origin:
                self._deliver(orjson.loads(message["news"]))


hub = Hub()

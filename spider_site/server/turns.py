"""Lets requests start a few at a time.

Each runs in a thread, and the event loop waits behind every busy thread for the interpreter's
lock, several times in a move. A queue serves a burst of pages as soon, and keeps the acks quick.
"""

import asyncio
from typing import Any

from asgiref.typing import ASGI3Application

AT_ONCE = 2
TURN_SECONDS = 0.1
"""A request that takes longer is probably waiting for something, so the next starts beside it."""


class Turns:
    def __init__(self, application: ASGI3Application) -> None:
        self._application = application
        self._free = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await self._application(scope, receive, send)
            return
        await self._free.acquire()
        loop = asyncio.get_running_loop()
        turn = loop.create_future()
        turn.add_done_callback(lambda _: self._free.release())
        timer = loop.call_later(TURN_SECONDS, turn.cancel)
        try:
            await self._application(scope, receive, send)
        finally:
            timer.cancel()
            turn.cancel()

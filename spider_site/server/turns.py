"""Lets requests start one at a time, unless they leave the process idle.

Each runs in a thread, and the event loop waits behind every busy thread for the interpreter's
lock, several times in a move. A queue serves a burst of pages as soon, and keeps the acks quick.
"""

import asyncio
import time
from typing import Any

from asgiref.typing import ASGI3Application

AT_ONCE = 1
TURN_SECONDS = 0.025
"""A request that takes longer may be waiting for something, so the next starts beside it..."""
BUSY, MOST_TURNS = 0.5, 12
"""...unless the process used this share of a core meanwhile. Then it gets another turn."""


class Turns:
    def __init__(self, application: ASGI3Application) -> None:
        self._application = application
        self._free = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            await self._application(scope, receive, send)
            return
        await self._free.acquire()
        turn = asyncio.create_task(_turn())
        turn.add_done_callback(lambda _: self._free.release())
        try:
            await self._application(scope, receive, send)
        finally:
            turn.cancel()


async def _turn() -> None:
    for _ in range(MOST_TURNS):
        began, worked = time.monotonic(), time.process_time()
        await asyncio.sleep(TURN_SECONDS)
        if time.process_time() - worked < BUSY * (time.monotonic() - began):
            return

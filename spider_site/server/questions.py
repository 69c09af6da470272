"""A waiting room for the requests that wait for the solver, so that they take no page's thread."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]

ENDINGS = ("/coach", "/review", "/solution")
AT_ONCE = 16
"""So many are let in to Django. The others wait here, in order, and hold no thread."""
ROOM = 200


class Questions:
    def __init__(self, django: Application, others: Application) -> None:
        self._django, self._others = django, others
        self._free = asyncio.Semaphore(AT_ONCE)
        self._present = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # With the room full, a question goes straight to the solver's queue, which soon refuses.
        if not scope["path"].endswith(ENDINGS) or self._present >= ROOM:
            await self._others(scope, receive, send)
            return
        self._present += 1
        try:
            async with self._free:
                await self._django(scope, receive, send)
        finally:
            self._present -= 1

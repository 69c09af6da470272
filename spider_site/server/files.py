"""Repeats Django's answers for static files from memory.

A new visitor asks for a score of them. Through Django, with a thread for each, they would cost
more than all the rest of the visit.
"""

import time
from typing import Any

from asgiref.typing import ASGI3Application
from django.conf import settings

from spider_site.ops.monitoring import record

MAX_BYTES = 16 * 1024 * 1024
"""Several times all the files, in every encoding. Past it the memory starts afresh."""

_SHAPING = {b"accept-encoding", b"x-forwarded-proto"}
_CONDITIONAL = {b"range", b"if-none-match", b"if-modified-since"}

Question = tuple[bytes, ...]
Messages = list[dict[str, Any]]


class RememberedFiles:
    def __init__(self, application: ASGI3Application) -> None:
        self._application = application
        self._answers: dict[Question, Messages] = {}
        self._bytes = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        question = _question(scope)
        if question is None:
            await self._application(scope, receive, send)
        elif answer := self._answers.get(question):
            began = time.perf_counter()
            for message in answer:
                await send(message)
            record("GET", "other", 200, time.perf_counter() - began)
        else:
            messages: Messages = []

            async def overhear(message: Any) -> None:
                messages.append(message)
                if message["type"] == "http.response.body" and not message.get("more_body"):
                    self._remember(question, messages)
                await send(message)

            await self._application(scope, receive, overhear)

    def _remember(self, question: Question, messages: Messages) -> None:
        if messages[0]["status"] != 200:
            return
        head = [part for header in messages[0]["headers"] for part in header]
        size = sum(map(len, [*question, *head, *(each.get("body", b"") for each in messages)]))
        if self._bytes + size > MAX_BYTES:
            self._answers, self._bytes = {}, 0
        self._answers[question] = messages
        self._bytes += size


def _question(scope: Any) -> Question | None:
    """All that the answer depends on, if this is a plain request for a file."""
    if scope.get("method") != "GET" or not scope["path"].startswith(settings.STATIC_URL):
        return None
    if any(name in _CONDITIONAL for name, _ in scope["headers"]):
        return None
    shaping = (b": ".join(header) for header in scope["headers"] if header[0] in _SHAPING)
    return scope["raw_path"], *shaping

"""Django's ASGI handler, with the middleware and the view run in one go, in one thread.

Every view here is synchronous. Left to itself, Django goes back to the event loop around each
middleware, which costs more than most pages do and holds up the sockets.
"""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class Handler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

"""What every request passes through."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import Error, InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from spider_site.errors import failure, refusal, too_large

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]


class Sessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Django saves no session on any 5xx; a new guest told to wait must keep theirs."""
        response = super().process_response(request, response)
        session = request.session
        if response.status_code == 503 and session.modified and not session.is_empty():
            # If the wait is for storage, this may fail too, and the answer is still the right one.
            with suppress(Error, UpdateError):
                session.save()
                response.set_cookie(
                    settings.SESSION_COOKIE_NAME,
                    session.session_key or "",
                    max_age=session.get_expiry_age(),
                    secure=settings.SESSION_COOKIE_SECURE,
                    httponly=settings.SESSION_COOKIE_HTTPONLY,
                    samesite=settings.SESSION_COOKIE_SAMESITE,
                )
        return response


class Refusals:
    """Turns away what no view should see, and renders what a view refuses."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refused := _unfit(request):
            return refusal(request, refused)
        response = self.get_response(request)
        if response.status_code == 405 and request.path.startswith("/api/"):
            allowed = response["Allow"]
            message = _("This route takes %(methods)s.") % {"methods": allowed}
            response = refusal(request, Refused("wrong_method", message, 405))
            response["Allow"] = allowed
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            response.setdefault("Cache-Control", "private, no-cache")
        return response

    def process_exception(self, request: HttpRequest, error: Any) -> HttpResponse | None:
        if isinstance(error, Refused):
            return refusal(request, error)
        if isinstance(error, OperationalError | InterfaceError | InternalError):
            logger.error("A request could not use the database: %s", error)
            message = _("The server cannot reach its storage just now. Try again in a moment.")
            return failure(request, Refused("unavailable", message, 503, retry_after=2))
        return None


def _unfit(request: HttpRequest) -> Refused | None:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    length = request.META.get("CONTENT_LENGTH", "")
    if length.isdecimal() and (len(length) > 12 or int(length) > limit):
        return too_large()
    # PostgreSQL cannot hold a NUL, so one would fail in the middle of a query.
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        return Refused("bad_request", _("An address may not hold a NUL character."))
    return None

"""The site's own invitation link, and the cookie that a newcomer holds until they first play."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

LIFE = timedelta(days=7)
COOKIE = "invited"

_LINK_SALT = "accounts.invitations.link"


def new_path() -> str:
    """Lets in any number of people until it expires. Nothing is stored."""
    token = signing.TimestampSigner(salt=_LINK_SALT, sep=".").sign("in")
    return reverse("invitation", args=[token])


def is_valid(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_LINK_SALT, sep=".").unsign(token, max_age=LIFE)
    except signing.BadSignature:
        return False
    return True


def accept(request: HttpRequest) -> None:
    """This request has shown an invitation."""
    vars(request)["invited"] = True


def held(request: HttpRequest) -> bool:
    if "invited" in vars(request):
        return True
    return request.get_signed_cookie(COOKIE, default=None, max_age=LIFE) is not None


def remember(response: HttpResponse) -> None:
    """In a cookie and not in a session, so that a link preview stores nothing here."""
    response.set_signed_cookie(
        COOKIE,
        "yes",
        max_age=LIFE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget(response: HttpResponse) -> None:
    response.delete_cookie(COOKIE, samesite="Lax")

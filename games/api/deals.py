from django.http import HttpRequest
from django.utils.translation import gettext_noop
from ninja import Router

from accounts import limits
from games.api import bodies
from games.modes import typed
from games.wire import DealPreview

router = Router(tags=["games"])

PREVIEWS = limits.Limit(
    "previews", 240, limits.MINUTE, gettext_noop("Too many previews from your address.")
)


@router.post("/deals/preview", response=DealPreview)
def preview(request: HttpRequest, body: bodies.DealText) -> DealPreview:
    """How `POST /games` would read a typed deal. Nothing is stored."""
    # A text that is refused took as long to read, so it counts too.
    PREVIEWS.spend(limits.address(request))
    return typed.preview(body.deal, body.layout, body.stock)

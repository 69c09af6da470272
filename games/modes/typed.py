"""Practice on a deal that the player typed or pasted."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refused
from games import rules
from games.deals import pool
from games.models import Game
from games.modes import practice


def start_typed(player: Player, text: str, layout: str) -> Game:
    try:
        cards = rules.parse_deal(text)
    except rules.UnreadableDeal as error:
        raise Refused("bad_deal", _explain(error)) from None
    with transaction.atomic():
        return practice.begin(player, pool.typed(cards, layout))


def _explain(error: rules.UnreadableDeal) -> str:
    """The rules' own message, in the player's language."""
    messages = {
        "not_a_card": _(
            "Card %(place)d, “%(card)s”, is not a card. Write a rank and a suit: AS, 10♥."
        ),
        "wrong_count": _("A deal has 104 cards, and this one has %(count)d."),
        "too_many": _(
            "Card %(place)d, %(card)s, is one too many: this deal can hold %(count)d of it."
        ),
    }
    return messages[error.fault] % error.details

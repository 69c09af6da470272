"""Unranked games on a deal of the player's choosing."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refused
from games import pool, rules
from games.models import Game


@transaction.atomic
def start(
    player: Player, suits: int, layout: str, *, winnable: bool = True, difficulty: int | None = None
) -> Game:
    deal = pool.claim(suits, layout, difficulty) if winnable else pool.any_shuffle(suits, layout)
    return Game.objects.create(player=player, deal=deal)


def start_typed(player: Player, text: str, layout: str) -> Game:
    try:
        cards = rules.parse_deal(text)
    except rules.UnreadableDeal as error:
        raise Refused("bad_deal", _explain(error)) from None
    with transaction.atomic():
        return Game.objects.create(player=player, deal=pool.typed(cards, layout))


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


def unfinished(player: Player) -> Game | None:
    """The game that the player last had open. A race does not wait for anyone."""
    games = player.games.filter(outcome=Game.Outcome.OPEN, race=None, started_at__isnull=False)
    return games.select_related("deal", "daily").order_by("opened_at").last()

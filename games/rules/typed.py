"""Reading a deal as people type and paste it."""

import re
import unicodedata
from collections import Counter
from typing import Literal

from games.rules.cards import RANKS, SUIT_COUNTS, SUITS, Card, pack
from games.rules.deal import Cards

Fault = Literal["not_a_card", "wrong_count", "too_many"]

MESSAGES: dict[Fault, str] = {
    "not_a_card": "Card %(place)d, “%(card)s”, is not a card. Write a rank and a suit: AS, 10♥.",
    "wrong_count": "A deal has 104 cards, and this one has %(count)d.",
    "too_many": "Card %(place)d, %(card)s, is one too many: this deal can hold %(count)d of it.",
}

_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC")
# Quotes and brackets come with cells of a spreadsheet and with lists from a program.
_WORD = re.compile(r"""[^\s,;|"'“”‘’\[\]]+""")
_EMOJI_STYLE = "\ufe0e\ufe0f"


class UnreadableDeal(ValueError):
    def __init__(self, fault: Fault, **details: str | int) -> None:
        super().__init__(MESSAGES[fault] % details)
        self.fault = fault
        self.details = details


def parse_deal(text: str) -> Cards:
    """The 104 cards that the text names, or `UnreadableDeal` with the card at fault."""
    words = _WORD.findall(_visible(text).strip().removesuffix("."))
    cards = tuple(_card(word, place) for place, word in enumerate(words, start=1))
    if len(cards) != 104:
        raise UnreadableDeal("wrong_count", count=len(cards))
    # Judge by the nearest pack, so that one stray heart among spades is the card blamed.
    held = Counter(cards)
    packs = (Counter(pack(suits)) for suits in SUIT_COUNTS)
    allowed = min(packs, key=lambda whole: (held - whole).total())
    seen: Counter[Card] = Counter()
    for place, card in enumerate(cards, start=1):
        seen[card] += 1
        if seen[card] > allowed[card]:
            raise UnreadableDeal("too_many", place=place, card=card, count=allowed[card])
    return cards


def _visible(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("\u200b", " ")
    return "".join(c for c in plain if c not in _EMOJI_STYLE and unicodedata.category(c) != "Cf")


def _card(word: str, place: int) -> Card:
    card = word.upper().translate(_SYMBOLS).replace("10", "T")
    if len(card) != 2 or card[0] not in RANKS or card[1] not in SUITS:
        shown = "".join(c if c.isprintable() else "?" for c in word[:20])
        raise UnreadableDeal("not_a_card", place=place, card=shown)
    return card

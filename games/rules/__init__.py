"""The rules of Spider as a pure library: immutable values, no Django, no clock."""

from games.rules.actions import (
    Action,
    DealRow,
    Move,
    Play,
    Resign,
    Restart,
    Undo,
    action_from_json,
    action_from_text,
    action_to_json,
    line_from_text,
    line_to_text,
)
from games.rules.cards import RANKS, SUIT_COUNTS, SUITS, Card, pack, rank, suit
from games.rules.deal import LAYOUTS, Cards, Layout, new_seed, opening, shuffle, suit_count
from games.rules.errors import Illegal, Refusal
from games.rules.history import History, Status, wins
from games.rules.position import PILES, Pile, Position
from games.rules.typed import UnreadableDeal, parse_deal
from games.rules.view import PileView, TableView, table_view

VERSION = 1
"""Stored with every deal, so that a later change of rules can still replay old games."""

__all__ = [
    "LAYOUTS",
    "PILES",
    "RANKS",
    "SUITS",
    "SUIT_COUNTS",
    "VERSION",
    "Action",
    "Card",
    "Cards",
    "DealRow",
    "History",
    "Illegal",
    "Layout",
    "Move",
    "Pile",
    "PileView",
    "Play",
    "Position",
    "Refusal",
    "Resign",
    "Restart",
    "Status",
    "TableView",
    "Undo",
    "UnreadableDeal",
    "action_from_json",
    "action_from_text",
    "action_to_json",
    "line_from_text",
    "line_to_text",
    "new_seed",
    "opening",
    "pack",
    "parse_deal",
    "rank",
    "shuffle",
    "suit",
    "suit_count",
    "table_view",
    "wins",
]

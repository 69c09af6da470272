"""Hints, the coach and replays."""

from typing import Literal

from typing_extensions import TypedDict

from games.rules import Layout
from games.wire.table import ActionJson, View


class Hints(TypedDict):
    seq: int
    advice: Literal["move", "deal", "fill", "none"]
    """`fill`: a row is next, once the spaces are filled. `none`: only pointless moves remain."""
    hints: list[ActionJson]


class Coaching(TypedDict):
    seq: int
    winnable: bool
    """True when a win from here was found. False means unknown, never impossible."""
    action: ActionJson | None
    undos: int | None
    """For `rewind`: how many undos lead to the last position known to be winnable."""


class Frame(TypedDict):
    action: ActionJson | None
    """What led to this view; null for the first."""
    view: View


class Replay(TypedDict):
    id: str
    name: str
    suits: int
    layout: Layout
    par: int | None
    review: bool
    """Whether the review and the solution are open yet."""
    frames: list[Frame]


class Line(TypedDict):
    frame: int | None
    """The frame of the replay that this winning line starts from; null if none was found."""
    frames: list[Frame]

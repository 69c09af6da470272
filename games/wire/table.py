"""The game socket's messages."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from games.rules import Status, TableView

Seq = Annotated[int, Field(strict=True, ge=1, le=1_000_000_000)]
Small = Annotated[int, Field(strict=True, ge=-1000, le=1000)]
"""Wide enough that the rules, not the parser, explain a wrong pile or count."""

MoveMessage = TypedDict(
    "MoveMessage",
    {"type": Literal["move"], "seq": Seq, "from": Small, "to": Small, "count": Small},
)


class PlainMessage(TypedDict):
    type: Literal["deal", "undo", "restart", "resign"]
    seq: Seq


class ControlMessage(TypedDict):
    """Not an action, so it has no number. `ping` is answered by `pong`, the others by `state`."""

    type: Literal["pause", "resume", "ping"]


ClientMessage = MoveMessage | PlainMessage | ControlMessage
CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(
    Annotated[ClientMessage, Field(discriminator="type")]
)


class View(TableView):
    status: Status
    moves: int
    elapsed_ms: int
    depth: int
    """How many actions can be undone."""
    paused: bool
    goal: int
    """How many full runs win."""


class StateMessage(TypedDict):
    type: Literal["state"]
    seq: int
    view: View


class AckMessage(TypedDict):
    type: Literal["ack"]
    seq: int
    view: View


RejectCode = Literal[
    "illegal_move", "out_of_order", "conflict", "bad_message", "rate_limited", "too_many_actions"
]


class RejectMessage(TypedDict):
    type: Literal["reject"]
    seq: int | None
    error: RejectCode
    message: str
    view: View


class PongMessage(TypedDict):
    type: Literal["pong"]


ActionJson = TypedDict(
    "ActionJson",
    {
        "type": Literal["move", "deal", "undo", "restart", "resign"],
        "from": NotRequired[int],
        "to": NotRequired[int],
        "count": NotRequired[int],
    },
)

"""Challenges' answers, the inbox and Web Push."""

from typing import Literal

from typing_extensions import TypedDict


class ChallengeAttempt(TypedDict):
    name: str
    status: Literal["playing", "won", "lost"]
    elapsed_ms: int
    """Like `moves`, 0 until the game is over."""
    moves: int
    assisted: bool
    verdict: Literal["ahead", "behind", "level", "neither"] | None
    """Against the sender. `neither`: both lost. Null while playing."""


class ChallengeInfo(TypedDict):
    """The sender's game, and the first attempt of each other player."""

    id: str
    url: str
    name: str
    suits: int
    goal: int
    status: Literal["won", "lost"]
    elapsed_ms: int
    moves: int
    assisted: bool
    attempts: list[ChallengeAttempt]


class InboxEntry(TypedDict):
    id: int
    kind: str
    text: str
    url: str
    read: bool
    created_at: str


class Inbox(TypedDict):
    items: list[InboxEntry]
    """Newest first."""
    unread: int


class InboxMessage(TypedDict):
    """On `/ws/inbox`: the unread items, on opening and after each change. Each `url` is a path."""

    type: Literal["inbox"]
    items: list[InboxEntry]


class PushKeyInfo(TypedDict):
    key: str


class PushKinds(TypedDict):
    kinds: list[str]

"""The answers about one game and its result."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from games.rules import Layout, Shape, StockOrder, TableView


class GameLink(TypedDict):
    id: str
    url: str


class Improvement(TypedDict):
    new_best: bool
    best_ms: int | None
    """The best time before this game, in games of its kind, suits and goal."""
    splits: list[int]
    """The time of each full run."""
    best_splits: list[int]


class TrialResult(TypedDict):
    last_five: list[int | None]
    """Up to five times, this one last; null for a loss."""
    average_ms: int | None
    rank: int | None
    """Of the player's best single this week."""
    out_of: int
    average_rank: int | None


class RatingChange(TypedDict):
    before: int
    after: int | None
    """Null until the race has ended, and while a win in it is held."""
    provisional: bool
    rank: int | None


class Result(TypedDict):
    won: bool
    elapsed_ms: int
    moves: int
    undos: int
    verdict: Literal["", "held", "void", "late"]
    """Why a win is off the boards: under review, voided, or won after the day closed."""
    displaced: bool
    """The player's earlier attempt under another identity counts in place of this one."""
    rank: int | None
    out_of: int | None
    streak: int
    share: str
    """A text to paste, with no card in it."""
    replay_url: str
    challenge_url: str
    improvement: Improvement
    trial: TrialResult | None
    rating: RatingChange | None
    play_on: int | None
    """The goal to which the game can be played on, unranked."""
    stocked: bool
    """Its deal is kept secret for others to race. Sharing or reviewing it ends that."""


class Again(TypedDict):
    """The POST that starts the next game like this one."""

    path: str
    body: dict[str, int | str | bool]


class GameInfo(TypedDict):
    id: str
    kind: Literal["practice", "daily", "race", "trial"]
    title: str
    """What players call this kind of game, in their language."""
    goal: int
    pause: bool
    suits: int
    layout: Layout
    day: str | None
    race: str | None
    ranked: bool
    """Being played for a result, in a daily, a race or a trial: no pause and no coach."""
    relaxed: NotRequired[bool]
    """The day's one attempt at a daily, with pause and on no board."""
    undo: bool
    hints: Literal["free", "ask", "none"]
    """`ask`: the first hint marks the result as assisted, so it needs `confirm`."""
    coach: bool
    assisted: bool
    portable: bool
    """A device may hold all its cards, and carry it on with no connection."""
    offline: bool
    """Some of it was played so. It is on no board and sets no best time."""
    par: int | None
    difficulty: int | None
    ghost: str | None
    """The finished game whose recorded progress this one is played against."""
    addressee: NotRequired[str | None]
    """The name of the player to whom the game goes as a challenge when it ends."""
    best: str | None
    """The player's fastest game of this kind, suits and goal, whose pace they may race."""
    again: Again | None
    board_url: str | None
    result: Result | None


class DealPreview(TypedDict):
    """How a typed deal was read."""

    deal: str
    """Its cards in dealing order."""
    suits: int
    layout: Layout
    stock: StockOrder
    shape: Shape
    long_piles: list[int]
    """Where the text has the piles of six. In the game they are the first four."""
    table: TableView
    first_row: list[str]

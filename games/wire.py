"""The shape of every socket message and JSON answer. The frontend's types are generated from it."""

from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from games.rules import Layout, Shape, Status, StockOrder, TableView, Totals

# --- The game socket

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


# --- The race socket

RaceStatus = Literal["lobby", "countdown", "running", "finished"]


Ending = Literal["resigned", "stuck", "left", "timeout"]


class Entry(Totals):
    id: str
    name: str
    """Empty for a player who has since been deleted."""
    seq: int
    status: Status
    ending: Ending | None
    """Why the game was lost."""
    merit: int
    """The race's order: lower is ahead, and equals share a place."""
    elapsed_ms: int
    place: int | None
    guest: bool
    bot: bool
    ghost: bool
    """A recorded run of the named player."""
    rating: int | None
    """In a rated race: as it was at the start."""
    rating_change: int | None
    """Once the race has ended, and no win in it is held. Null for a ghost."""
    host: bool
    ready: bool
    online: bool
    score: int
    """Races won in this series of rematches, this one included once it has ended."""


class RaceMessage(TypedDict):
    type: Literal["race"]
    status: RaceStatus
    players: list[Entry]
    suits: int
    layout: Layout
    undo: bool
    minutes: int
    goal: int
    closing_seconds: int | None
    rated: bool
    public: bool
    """A lobby of strangers: it starts by itself."""
    pacer: int | None
    """The bot's moves a minute."""
    starts_in_ms: int | None
    """In the countdown; in a public lobby, until the countdown."""
    ends_in_ms: int | None
    closing: bool
    """The race is to stop before its time limit, in `ends_in_ms`."""
    round: int
    """1, or more in a rematch."""
    rematch: str | None
    """The code of the race that follows this one."""
    awaited: list[str]
    """In a rematch's lobby: the names of the last round's racers who are not back."""


class ProgressMessage(TypedDict):
    type: Literal["progress"]
    players: list[Entry]


class BoardMessage(TypedDict):
    """On `/ws/boards/{suits}`: a result of that daily has come or gone."""

    type: Literal["board"]


class OwnPlace(TypedDict):
    rank: int
    elapsed_ms: int
    row: str
    """HTML: the watcher's row, for the table."""
    place: str
    """HTML: their rank in words."""


class TableMessage(TypedDict):
    """On `/ws/boards/{suits}` with a query: that board, on opening and after each change."""

    type: Literal["table"]
    html: str
    total: int
    own: OwnPlace | None


class GroupMessage(TypedDict):
    """On `/ws/groups/{code}`: its boards and members, on opening and after each change."""

    type: Literal["group"]
    name: str
    html: str
    own: dict[str, str] | None
    """A member's rows as HTML, by period. Null for anyone else."""


# --- JSON routes


@with_config(ConfigDict(strict=True))
class Preferences(TypedDict, total=False):
    theme: Literal["auto", "light", "dark"]
    four_colour: bool
    large_indices: bool
    left_handed: bool
    dim: bool
    sound: bool
    speed: Literal["slow", "normal", "fast", "off"]
    best_pace: bool
    """Show a lane for one's own best game."""
    suits: Literal[1, 2, 4]
    goal: Literal[1, 2, 4, 8]
    layout: Layout
    """These three follow the games that the player starts."""


class Problem(TypedDict):
    error: str
    message: str


class OwnRating(TypedDict):
    rating: int
    races: int
    provisional: bool


class Me(TypedDict):
    name: str | None
    guest: bool
    preferences: Preferences


class MeInFull(Me):
    ratings: dict[str, OwnRating]
    """By the number of suits."""


class GameLink(TypedDict):
    id: str
    url: str


class RaceLink(TypedDict):
    code: str
    url: str


class Seat(TypedDict):
    id: str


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
    undo: bool
    hints: Literal["free", "ask", "none"]
    """`ask`: the first hint marks the result as assisted, so it needs `confirm`."""
    coach: bool
    assisted: bool
    par: int | None
    difficulty: int | None
    ghost: str | None
    """The finished game whose recorded progress this one is played against."""
    best: str | None
    """The player's fastest game of this kind, suits and goal, whose pace they may race."""
    again: Again | None
    board_url: str | None
    result: Result | None


ActionJson = TypedDict(
    "ActionJson",
    {
        "type": Literal["move", "deal", "undo", "restart", "resign"],
        "from": NotRequired[int],
        "to": NotRequired[int],
        "count": NotRequired[int],
    },
)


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


class Point(Totals):
    at_ms: int


class Track(TypedDict):
    """One player's progress over time, as totals alone."""

    id: str
    name: str
    bot: bool
    status: Status
    assisted: bool
    points: list[Point]


class RaceChart(TypedDict):
    tracks: list[Track]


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


class GroupLink(TypedDict):
    code: str
    url: str


class BoardEntry(TypedDict):
    rank: int
    name: str
    elapsed_ms: int
    moves: int
    undos: int
    wins: int
    guest: bool
    game: str


class Leaderboard(TypedDict):
    date: str
    entries: list[BoardEntry]
    total: int
    own: BoardEntry | None


class RatingEntry(TypedDict):
    rank: int
    name: str
    rating: int
    races: int
    provisional: bool
    guest: bool


class RatingBoard(TypedDict):
    entries: list[RatingEntry]
    total: int
    own: RatingEntry | None


class OpenLobby(TypedDict):
    """`POST /api/races/quick` with its `suits`, `goal` and `rated` joins it."""

    suits: int
    goal: int
    rated: bool
    players: int


class Lobbies(TypedDict):
    racing: int
    lobbies: list[OpenLobby]

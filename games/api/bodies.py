"""What the routes accept. Types are strict: `true` is no number, and `"2"` is none either."""

from typing import Annotated, Any, Literal

from django.conf import settings
from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import PydanticCustomError

from games.coaching.coach import Question
from games.leaderboards import trials
from games.modes.races.settings import MAX_ROUNDS
from games.rules import ALL_RUNS, GOALS, SUIT_COUNTS, Layout, StockOrder
from games.wire import Reaction


def _one_of(*allowed: int) -> tuple[Any, Any]:
    """`Literal` would take `true` for 1, and `2.0` for 2."""

    def check(number: int) -> int:
        if number not in allowed:
            expected = {"expected": ", ".join(map(str, allowed))}
            raise PydanticCustomError("one_of", "It must be one of {expected}", expected)
        return number

    return AfterValidator(check), Field(json_schema_extra={"enum": list(allowed)})


Suits = Annotated[int, *_one_of(*SUIT_COUNTS)]
Goal = Annotated[int, *_one_of(*GOALS)]
SprintOrFull = Annotated[int, *_one_of(*trials.GOALS)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Named(Body):
    name: str


class Language(Body):
    language: Literal[tuple(code for code, _ in settings.LANGUAGES)]  # type: ignore[valid-type]


class NewGame(Body):
    """Either `suits` or `deal`."""

    suits: Suits | None = None
    deal: str | None = None
    layout: Layout | None = None
    stock: StockOrder | None = None
    winnable: bool = True
    goal: Goal = ALL_RUNS
    difficulty: Annotated[int, Field(ge=1, le=5)] | None = None


class DealText(Body):
    """Without `layout` or `stock`, the shape of the lines tells."""

    deal: str
    layout: Layout | None = None
    stock: StockOrder | None = None


class HintRequest(Body):
    confirm: bool = False


class CoachRequest(Body):
    ask: Question


class Course(Body):
    suits: Suits
    goal: SprintOrFull = ALL_RUNS


class QuickRace(Course):
    rated: bool = False


class RaceSettings(Body):
    """What is left out stays as it is."""

    suits: Suits = 1
    goal: Goal = ALL_RUNS
    closing_seconds: Annotated[int, Field(ge=1, le=7200)] | None = None
    layout: Layout | None = None
    undo: bool = True
    minutes: Annotated[int, Field(ge=1, le=120)] = 30
    rounds: Annotated[int, Field(ge=2, le=MAX_ROUNDS)] | None = None
    handicaps: bool = False
    watching: bool = False


class NewRace(RaceSettings):
    """Only `suits` is needed."""

    suits: Suits


class React(Body):
    reaction: Reaction


class Ready(Body):
    ready: bool = True


class Rival(Body):
    id: Annotated[str, Field(pattern=r"^\w{1,64}$")]


class Pacer(Body):
    speed: Annotated[int, Field(ge=5, le=120, description="Moves a minute")] | None

"""What the routes accept. Types are strict: `true` is no number, and `"2"` is none either."""

from typing import Annotated, Literal

from django.conf import settings
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from games.coaching.coach import Question
from games.rules import SUIT_COUNTS, Layout, StockOrder


def _one_two_or_four(suits: int) -> int:
    if suits not in SUIT_COUNTS:
        raise ValueError("it must be 1, 2 or 4")
    return suits


Suits = Annotated[
    int, AfterValidator(_one_two_or_four), Field(json_schema_extra={"enum": [1, 2, 4]})
]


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


class QuickRace(Body):
    suits: Suits


class NewRace(QuickRace):
    layout: Layout | None = None
    undo: bool = True
    minutes: Annotated[int, Field(ge=1, le=120)] = 30


class Ready(Body):
    ready: bool = True


class Rival(Body):
    id: Annotated[str, Field(pattern=r"^\w{1,64}$")]


class Pacer(Body):
    speed: Annotated[int, Field(ge=5, le=120, description="Moves a minute")] | None

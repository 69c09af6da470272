"""The bot that plays the solver's line at a steady speed. It is a function of the clock."""

from functools import lru_cache
from itertools import accumulate

from games import replays, rules
from games.models import Race
from games.wire import Point

ID = "pacer"


def points(race: Race) -> tuple[Point, ...]:
    """The pacer's totals at the start and after each of its moves."""
    if not race.pacer:
        return ()
    return _points(race.deal.cards, race.deal.layout, race.pacer_line, step_ms(race))


def step_ms(race: Race) -> int:
    return 60_000 // (race.pacer or 1)


@lru_cache(maxsize=512)
def _points(cards: str, layout: str, line: str, step: int) -> tuple[Point, ...]:
    opening = rules.opening(tuple(cards.split()), layout)
    positions = accumulate(rules.line_from_text(line), rules.Position.after, initial=opening)
    return tuple(replays.point(n * step, n, position) for n, position in enumerate(positions))

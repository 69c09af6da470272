"""The home page's ways to start a game, set to what the visitor last chose."""

from functools import lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import Player
from games.leaderboards import trials
from games.rules import ALL_RUNS, GOALS
from games.web import tables


def draw(player: Player | None) -> dict[str, SafeString]:
    last = player.preferences if player else {}
    return _draw(get_language(), last.get("suits", 1), last.get("goal"), last.get("layout"))


@lru_cache(maxsize=512)
def _draw(language: str, suits: int, goal: int | None, layout: str | None) -> dict[str, SafeString]:
    """With no habit yet, strangers and the clock get a sprint, and friends and practice a game."""
    short = trials.SPRINT if (goal or 0) <= trials.SPRINT else ALL_RUNS
    timed = {"suits": suits, "goal": short, "goals": trials.GOALS}
    free = {"suits": suits, "goal": goal or ALL_RUNS, "goals": GOALS, "layout": layout}
    ways = {"race_now": timed, "trial": timed, "race_friends": free, "practice": free}
    return {name: tables.fragment(f"ways/{name}", dict(context)) for name, context in ways.items()}

"""What a finished game leaves behind."""

from datetime import datetime

from django.conf import settings

from games import standings
from games.models import Game, Race
from games.play import Step
from games.rules import History


def too_fast(history: History, elapsed_ms: int) -> bool:
    """Undos, and moves made once nothing is hidden, take no thought and do not count."""
    pace: float = settings.MAX_PACE
    return pace > 0 and history.blind_plays * 1000 > pace * elapsed_ms


def verdict(game: Game, history: History, elapsed_ms: int, at: datetime) -> str:
    if not (game.ranked and game.daily and history.status == "won"):
        return Game.Verdict.NONE
    if at > game.daily.closes_at:
        return Game.Verdict.LATE
    return Game.Verdict.HELD if too_fast(history, elapsed_ms) else Game.Verdict.NONE


def record(step: Step) -> None:
    """Stores the result of the action that ends a game, in the transaction that stores it."""
    games = Game.objects.select_for_update(of=["self"], no_key=True).select_related("daily")
    game = games.get(pk=step.row.game_id)
    history = step.history
    result = {
        "outcome": history.status,
        "finished_at": step.at,
        "elapsed_ms": step.row.at_ms,
        "moves": history.moves,
        "undos": history.undos,
        "restarts": history.restarts,
        "verdict": verdict(game, history, step.row.at_ms, step.at),
    }
    Game.objects.filter(pk=game.pk).update(**result)
    if game.finished:
        # Played just before a race's deadline, but stored after its places: they are due again.
        Race.objects.filter(pk=game.race_id).update(ended_at=None)
    if game.ranked and game.daily and history.status == "won":
        standings.refresh(game.player_id, game.daily)

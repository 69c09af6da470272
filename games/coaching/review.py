"""After a game: where it could last be won, and how the deal is won."""

from collections.abc import Sequence

from django.core.cache import cache

from accounts.models import Player
from games import analysis, rules
from games.coaching import coach, workers
from games.deals import secrecy, stock
from games.models import Game
from games.play import replays
from games.play.sitting import beginning
from games.wire import Line

REMEMBER_SECONDS = 24 * 3600
STEP_MS = 700
"""The pace at which a line is shown."""


def last_win(game: Game, viewer: Player) -> Line:
    stock.withdraw(game.deal, viewer.pk)
    secrecy.refuse_secret(game.deal)
    path = _final_path(game)
    frame, position = path[-1]
    if position.runs >= game.goal:
        return _shown(game, frame, position, ())

    def search() -> tuple[int, analysis.Plays] | None:
        positions = [position for _, position in path]
        known = coach.known_win(game, positions)
        return workers.searches.run(viewer.pk, analysis.last_win, positions, known)

    found = cache.get_or_set(f"review:{game.id}", search, REMEMBER_SECONDS)
    if not found:
        return {"frame": None, "frames": []}
    frame, position = path[found[0]]
    return _shown(game, frame, position, found[1])


def solution(game: Game, viewer: Player) -> Line:
    stock.withdraw(game.deal, viewer.pk)
    secrecy.refuse_secret(game.deal)
    opening = game.deal.opening()
    line: Sequence[rules.Play] | None = game.deal.line()
    if not line:
        line = workers.searches.run(viewer.pk, analysis.win_from, opening)
    return _shown(game, 0, opening, line) if line else {"frame": None, "frames": []}


def _final_path(game: Game) -> list[tuple[int, rules.Position]]:
    """The positions that led to the last one, undone branches left out, each with its frame."""
    history = beginning(game)._replace(allow_undo=True)
    path = [(0, history.position)]
    for frame, (action, _) in enumerate(replays.actions(game), start=1):
        if not isinstance(action, rules.Resign):
            history = history.after(action)
            path[history.depth :] = [(frame, history.position)]
    return path


def _shown(game: Game, frame: int, position: rules.Position, line: Sequence[rules.Play]) -> Line:
    plays = rules.up_to_goal(position, line, game.goal)
    timed = ((action, step * STEP_MS) for step, action in enumerate(plays, start=1))
    return {
        "frame": frame,
        "frames": list(replays.frames(rules.History.begin(position, goal=game.goal), timed)),
    }

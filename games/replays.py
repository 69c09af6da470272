"""A finished game to watch again, and any game's progress as totals."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from django.utils import timezone

from accounts.models import Player
from games import play, rules, secrecy
from games.models import Game
from games.wire import ActionJson, Frame, Point, Replay, Track

Timed = tuple[rules.Action, int]


def watchable(game_id: str, viewer: Player | None, *, moderator: bool = False) -> Game:
    """Until its deal stops being secret, a replay is for its own player and moderators alone."""
    game = play.finished(game_id)
    own = viewer is not None and viewer.pk == game.player_id
    if not (own or moderator):
        secrecy.require_open(game.deal)
    return game


def actions(game: Game) -> list[Timed]:
    return [(rules.action_from_text(text), at) for text, at in play.stored_actions(game.id)]


def as_json(action: rules.Action) -> ActionJson:
    return cast(ActionJson, rules.action_to_json(action))


def frames(history: rules.History, timed: Iterable[Timed]) -> Iterator[Frame]:
    """Views alone, so that a replay shows only what its player saw."""
    yield {"action": None, "view": play.view_of(history, 0, history.status)}
    for action, at_ms in timed:
        history = history.after(action)
        yield {"action": as_json(action), "view": play.view_of(history, at_ms, history.status)}


def replay(game: Game) -> Replay:
    return {
        "id": game.id,
        "name": game.player.name,
        "suits": game.deal.suits,
        "layout": cast(rules.Layout, game.deal.layout),
        "par": game.deal.par,
        "review": not secrecy.guarded(game.deal, timezone.now()),
        "frames": list(frames(play.beginning(game), actions(game))),
    }


def point(at_ms: int, moves: int, position: rules.Position) -> Point:
    stock = len(position.stock)
    return Point(at_ms=at_ms, moves=moves, runs=position.runs, down=position.down, stock=stock)


def track(game: Game) -> Track:
    rows = game.actions.order_by("seq").values(*Point.__annotations__)
    points = [point(0, 0, game.deal.opening()), *cast(Iterable[Point], rows)]
    if game.elapsed_ms > points[-1]["at_ms"]:  # The race's time ran out.
        points.append({**points[-1], "at_ms": game.elapsed_ms})
    status: rules.Status = "won" if game.won else "lost"
    return {
        "id": game.id,
        "name": game.player.name,
        "bot": False,
        "status": status,
        "points": points,
    }


def export(game: Game) -> dict[str, Any]:
    return {
        "format": 1,
        "suits": game.deal.suits,
        "layout": game.deal.layout,
        "deal": game.deal.cards,
        "actions": [{**as_json(action), "at_ms": at_ms} for action, at_ms in actions(game)],
    }

"""Hints: the first move of a plan, checked so that following them never goes in a circle."""

from functools import lru_cache
from typing import Literal, NamedTuple

from games.rules import DealRow, Move, Pile, Play, Position, TableView, table_view
from games.solver.cost import Prices
from games.solver.moves import Node, filled, fills, options
from games.solver.planning import Aim, Effort, Plan, moves_to, plan
from games.solver.stacks import SPACE, seen_cards
from games.solver.styles import HINTS

_USUAL = Effort(width=12, patience=4)
_LAST_RESORT = Effort(width=60, patience=10)
_FOLLOWED = 30_000
"""How many scored positions the check for circles may take. It bounds the time of a hint."""
_ANY_CARD = "AS"


class Advice(NamedTuple):
    kind: Literal["move", "deal", "fill", "none"]
    plays: tuple[Play, ...]
    """Alternatives, best first. Each is legal in the position that was asked about."""


def advise(view: TableView, *, limit: int = 3) -> Advice:
    """The best few plays, judged from the view alone."""
    position = _stand_in(view)
    if not any(pile.up for pile in position.piles) and (position.down or not position.stock):
        return Advice("none", ())
    chosen = _plan(position) if _gets_somewhere(position) else _cautious_plan(view)
    if not chosen.moves:
        return Advice("deal", (DealRow(),)) if chosen.aim is Aim.DEAL else Advice("none", ())
    if chosen.aim is Aim.DEAL and len(chosen.moves) == sum(not up for _, up in position.piles):
        return Advice("fill", _first_few([chosen.moves[0], *_fills(view)], limit))
    return Advice("move", _first_few([chosen.moves[0], *chosen.others], limit))


def _stand_in(view: TableView) -> Position:
    """A position with this view, for the rules to play on until a hidden card would show."""
    piles = tuple(Pile((_ANY_CARD,) * pile["down"], tuple(pile["up"])) for pile in view["piles"])
    return Position(piles, (_ANY_CARD,) * view["stock"], view["removed"])


# The check for circles works out the plans that the player's next requests will ask for.
@lru_cache(maxsize=256)
def _plan(position: Position) -> Plan:
    view = table_view(position)
    usual = plan(view, _USUAL)
    if usual.moves or usual.aim is Aim.DEAL:
        return usual
    deeper = plan(view, _LAST_RESORT)
    return deeper._replace(scored=usual.scored + deeper.scored)


def _gets_somewhere(position: Position) -> bool:
    """Whether the first moves of the plans, one after another, soon come to an end.

    A beam can lose sight of its goal after a move and turn back. If this holds for a position it
    holds for the next, and the cautious plans used elsewhere cannot circle by themselves.
    """
    progress, scored = (position.down, position.runs), 0
    visited = set()
    while position not in visited and scored <= _FOLLOWED:
        visited.add(position)
        step = _plan(position)
        scored += step.scored
        if not step.moves:
            return True
        position = position.after(step.moves[0])
        if (position.down, position.runs) != progress:
            return True
    return False


def _cautious_plan(view: TableView) -> Plan:
    """With a stock, fill the spaces and deal. Without, make one move that lowers the cost."""
    prices, root = Prices(HINTS), Node(seen_cards(view), 0, None, 0)
    if view["stock"]:
        return Plan(Aim.DEAL, moves_to(filled(root, prices)), (), 0)
    costs, found = options([root], prices)
    gains = sorted((cost, *option[1:]) for cost, option in zip(costs, found, strict=True))
    moves = tuple(_move(root, *way) for cost, *way in gains if cost < 0)
    return Plan(Aim.TIDY, moves[:1], moves, 0)


def _fills(view: TableView) -> list[Move]:
    root = Node(seen_cards(view), 0, None, 0)
    space = root.piles.index(SPACE)
    ways = sorted(fills(root, Prices(HINTS)))
    return [_move(root, source, space, head) for _, source, head in ways]


def _move(node: Node, source: int, target: int, head: int) -> Move:
    return Move(source, target, head - node.piles[source].top + 1)


def _first_few(moves: list[Move], limit: int) -> tuple[Move, ...]:
    return tuple(dict.fromkeys(moves))[: max(1, limit)]

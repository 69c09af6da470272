"""Records the games that the server's rules and the browser's are both held to.

`python -m tests.rules.recorded` writes them anew, which only a change of the rules calls for.
"""

import json
import random
from pathlib import Path
from zlib import crc32

from games import rules
from games.rules import DealRow, History, Move, Resign, Restart, Undo

DATA = Path(__file__).parents[1] / "data"
FILE = DATA / "recorded-games.json"


def outcome(history):
    """The status, and a checksum of all else that a player is shown."""
    position = history.position
    table = " ".join(f"{len(pile.down)}{''.join(pile.up)}" for pile in position.piles)
    shown = f"{table} {len(position.stock)} {position.removed} {history.moves} {history.depth}"
    return f"{history.status}:{crc32(shown.encode()):x}"


def step(history, action):
    """The history after an attempt at the action, and how that is recorded."""
    try:
        history = history.after(action)
    except rules.Illegal as illegal:
        return history, f"{action}={illegal.reason}"
    return history, f"{action}={outcome(history)}"


def begin(cards, layout, goal):
    return History.begin(rules.opening(tuple(cards.split()), layout), goal=goal)


def _record(name, cards, layout, goal, play):
    """`play` yields actions, and is given a way to see the history so far."""
    history, steps = begin(cards, layout, goal), []
    start = outcome(history)

    def so_far():
        return history

    for action in play(so_far):
        history, recorded = step(history, action)
        steps.append(recorded)
    game = {"name": name, "cards": cards, "layout": layout, "goal": goal}
    return game | {"start": start, "steps": " ".join(steps)}


def _anything(chance):
    move = Move(chance.randrange(11), chance.randrange(11), chance.choice([0, 1, 1, 1, 2, 3, 5]))
    return chance.choice([move, move, move, DealRow()])


def _winning(line, chance):
    """With a false start, and with detours that are undone."""

    def play(now):
        yield from (Undo(), *line[:4], Restart(), Undo())
        for action in line:
            if chance.random() < 0.25:
                depth = now().depth
                yield _anything(chance)
                if now().depth > depth:
                    yield Undo()
            yield action
            if now().over:
                break
        yield from (Undo(), Resign())

    return play


def _aimless(chance):
    """Until no move is left, which it takes back once."""

    def play(now):
        for _ in range(120):
            if not (plays := list(now().position.legal_plays())):
                break
            yield chance.choice(plays) if chance.random() < 0.8 else _anything(chance)
        yield from (DealRow(), Undo(), Resign(), Restart())

    return play


def record():
    chance, games = random.Random(1), []
    for name, deal in json.loads((DATA / "deals.json").read_text()).items():
        layout = "classic" if "classic" in name else "bicycle"
        goal, line = 2 if name == "daily" else 8, rules.line_from_text(deal["line"])
        games.append(_record(f"won: {name}", deal["cards"], layout, goal, _winning(line, chance)))
    for number in range(12):
        suits, layout = rules.SUIT_COUNTS[number % 3], list(rules.LAYOUTS)[number % 2]
        cards = " ".join(rules.shuffle(suits, bytes([number])))
        games.append(_record(f"given up: {number}", cards, layout, 8, _aimless(chance)))
    return games


if __name__ == "__main__":
    FILE.write_text(json.dumps({"games": record()}, indent=1) + "\n")

"""The games that frontend/src/rules/history.test.ts replays too."""

import json

import pytest

from games import rules
from tests.rules import recorded

GAMES = json.loads(recorded.FILE.read_text())["games"]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["name"])
def test_a_recorded_game_replays_as_it_was_recorded(game):
    history = recorded.begin(game["cards"], game["layout"], game["goal"])
    assert recorded.outcome(history) == game["start"]
    for step in game["steps"].split():
        history, replayed = recorded.step(history, rules.action_from_text(step.split("=")[0]))
        assert replayed == step


def test_the_games_meet_every_status_and_every_refusal_of_a_game_with_undo():
    met = {step.split("=")[1].split(":")[0] for game in GAMES for step in game["steps"].split()}
    assert met == {"playing", "stuck", "won", "lost", *rules.Refusal} - {rules.Refusal.NO_UNDO}

import pytest

from games.rules import opening
from games.solver import difficulty, grading
from games.solver.trials import KINDS
from tests.rules.draw import position
from tests.solver.tables import deal, run


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(grading, "_GAMES", 2)


def test_a_game_that_is_always_won_in_few_moves_is_the_easiest():
    table = position(run("K", "5"), "4S", "3S", "2S", "AS", *[""] * 5, runs=7)
    assert grading.trouble(table) == 4
    assert difficulty(table, 1, "bicycle") == 1


def test_a_deal_that_shows_only_odd_ranks_is_the_hardest():
    even = [rank + "S" for rank in "2468TQ" * 8]
    odd = [rank + "S" for rank in "A3579JK" * 8]
    cards = tuple(even[:40] + odd[:50] + even[40:] + odd[50:])
    assert difficulty(opening(cards, "bicycle"), 1, "bicycle") == 5


def test_the_randomness_is_seeded():
    assert grading.trouble(deal(2)) == grading.trouble(deal(2))
    assert grading.trouble(deal(2)) != grading.trouble(deal(2), seed=1)


@pytest.mark.parametrize(("suits", "layout"), KINDS)
def test_ordinary_deals_spread_over_the_grades(suits, layout):
    grades = {difficulty(deal(suits, layout, index), suits, layout) for index in range(5)}
    assert len(grades) > 1
    assert grades <= {1, 2, 3, 4, 5}


def test_a_deal_is_as_much_trouble_as_it_was_in_version_1_0():
    released = [118.5, 109.5, 140.5, 244.0, 482.5, 420.0]
    assert [grading.trouble(deal(*kind)) for kind in KINDS] == released

import pytest

from games.rules import Move, wins
from games.solver import shorten
from tests.rules.draw import position
from tests.solver.tables import deal, first_win, run


@pytest.mark.parametrize(("suits", "longest"), [(1, 100), (2, 130), (4, 165)])
def test_a_first_win_gets_shorter(suits, longest):
    start = deal(suits)
    first = first_win(suits)
    short = shorten(start, first, budget=300_000)
    assert wins(start, short)
    assert len(short) <= min(longest, len(first) - 1)


def test_a_budget_makes_it_repeatable():
    first = first_win(1)
    assert (
        shorten(deal(1), first, budget=120_000) == shorten(deal(1), first, budget=120_000) != first
    )


@pytest.mark.parametrize("limits", [{"budget": 0}, {"budget": 300}, {"seconds": -1}])
def test_with_nothing_to_spend_the_line_is_kept(limits):
    first = first_win(2)
    assert shorten(deal(2), first, **limits) == first


def test_a_detour_is_cut_even_with_no_budget():
    start = position(run("K", "3"), "2S AS", *[""] * 8, runs=7)
    line = [Move(1, 2, 1), Move(2, 1, 1), Move(1, 0, 2)]
    assert shorten(start, line, budget=0) == (Move(1, 0, 2),)


def test_a_run_goes_straight_to_its_place():
    start = position(run("K", "3"), "2S AS", *[""] * 8, runs=7)
    assert len(shorten(start, [Move(1, 2, 2), Move(2, 0, 2)])) == 1


def test_a_won_position_stays_as_it_is():
    assert shorten(position(*[""] * 10, runs=8), ()) == ()


def test_a_line_that_does_not_win_is_refused():
    with pytest.raises(ValueError, match="winning line"):
        shorten(deal(1), first_win(1)[:-1])

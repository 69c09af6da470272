from itertools import accumulate, islice
from random import Random

import pytest

from games.rules import DealRow, Move, Position, table_view
from games.solver import advise, hints
from games.solver.planning import Aim, Effort, Plan, plan
from games.solver.trials import KINDS, follow_hints
from tests.rules.draw import position
from tests.solver.tables import deal, run, with_hidden_cards_shuffled

ROW = "KS KS KS KS QS QS QS QS JS JS"


def hint(table, **options):
    return advise(table_view(table), **options)


def game(start):
    return [start, *islice(follow_hints(start), 1000)]


def test_a_card_goes_to_its_own_suit_first():
    assert hint(position("3H | 5S", "6H", "6S", stock=ROW)).plays[0] == Move(0, 2)


def test_a_nearly_complete_suit_is_finished():
    table = position("9H | 2S AS", "9D | 3S", "9C | " + run("K", "3"), stock=ROW)
    assert hint(table).plays[0] == Move(0, 2, 2)


def test_a_move_that_gains_nothing_yet_is_hinted_when_it_frees_a_card():
    table = position("KH | 9S 8H", "KD | KC 9D", "KC | KH TS")
    assert hint(table).plays[0] == Move(0, 1)


def test_a_row_is_the_answer_when_only_a_shuffle_is_left():
    assert hint(position("KH | 6H 5S", "KD | 6D", stock=ROW)) == ("deal", (DealRow(),))


def test_the_player_is_told_when_only_pointless_moves_remain():
    table = position("KH | 6H 5S", "KD | 6D")
    assert not table.stuck
    assert hint(table) == ("none", ())


def test_the_split_that_fills_the_space_is_offered():
    table = position("9S 8S 7S", "", stock=ROW)
    kind, plays = hint(table)
    assert kind == "fill"
    assert (plays[0].source, plays[0].target) == (0, 1)
    assert hint(table.after(plays[0])).kind == "deal"


def test_several_spaces_are_filled_one_after_another_and_then_the_row_is_dealt():
    table = position("9S 8S 7S 6S", "", "", "", stock=ROW)
    kinds = [hint(each).kind for each in game(table)[:4]]
    assert kinds == ["fill", "fill", "fill", "deal"]


@pytest.mark.parametrize("first", [run("K", "5"), ""])
def test_with_fewer_than_ten_cards_the_row_is_dealt_over_the_spaces(first):
    assert hint(position(first, *[""] * 9, stock="4S 3S 2S AS", runs=7)).kind == "deal"


def test_a_space_is_used_when_the_stock_is_gone():
    assert hint(position("4H | KS", "")) == ("move", (Move(0, 1),))


def test_a_won_game_and_a_covered_table_have_no_hint():
    assert hint(position(*[""] * 10, runs=8)) == ("none", ())
    assert advise(table_view(deal(1), covered=True)) == ("none", ())


def test_a_hinted_line_stops_at_the_first_new_card():
    table = position("KH | 9S 8H", "KD | KC 9D", "KC | KH TS")
    assert hints.hinted_line(table_view(table)) == (Move(0, 1), Move(0, 2))


def test_the_limit_keeps_the_best():
    table = position("3H | 5S", "3H | 6S", "3H | 7S", "3H | 8S", "3H | 9S", stock=ROW)
    four = hint(table, limit=4).plays
    assert len(set(four)) == 4
    assert hint(table, limit=2).plays == four[:2]


@pytest.mark.parametrize(("suits", "layout"), KINDS)
def test_every_hint_is_legal_and_following_them_never_returns_to_a_position(suits, layout):
    positions = game(deal(suits, layout))
    assert len(set(positions)) == len(positions) < 1000
    assert not positions[-1].stock
    for each in positions:
        assert set(hint(each).plays) <= set(each.legal_plays())


def test_plans_that_turn_back_are_not_followed(monkeypatch):
    def back_and_forth(table):
        move = Move(0, 1) if len(table.piles[0].up) == 2 else Move(1, 0)
        return Plan(Aim.TURN_UP, (move,), (), 1)

    monkeypatch.setattr(hints, "_plan", back_and_forth)
    assert hint(position("KH | 6H 5S", "KD | 6D", stock=ROW)).kind == "deal"
    assert hint(position("KH | 6H 5S", "KD | 6D")).kind == "none"
    assert hint(position("KH | 6H 5S", "KD | 6S")).plays == (Move(0, 1),)


def test_weighed_plans_that_turn_back_give_way_to_plain_ones(monkeypatch):
    shuffled = hints._stand_in(table_view(position("KH | 6H 5S", "KD | 6D", stock=ROW)))
    there, back = (Plan(Aim.TURN_UP, (move,), (), 1) for move in (Move(0, 1), Move(1, 0)))
    monkeypatch.setattr(hints, "_weighed", lambda table: there if table == shuffled else back)
    monkeypatch.setattr(hints, "can_weigh", lambda view: True)
    assert hint(shuffled).kind == "deal"


def test_hints_do_not_change_with_the_hidden_cards_or_with_earlier_requests():
    random = Random(1)
    for each in game(deal(2))[::16]:
        expected = hint(each)
        hints.forget_plans()
        assert hint(with_hidden_cards_shuffled(each, random)) == expected


@pytest.mark.parametrize(("suits", "least"), [(1, 4), (2, 2)])
def test_hints_win_games(suits, least):
    assert sum(game(deal(suits, index=index))[-1].won for index in range(4)) >= least


def sparse_table(random):
    """So many spaces that filling them may need cards that are still face down."""
    piles = [""] * 10
    for index in random.sample(range(10), 2):
        cards = [f"{random.choice('A23456789TJQK')}S" for _ in range(random.randint(1, 5))]
        piles[index] = "2S 2S 2S 2S | " * random.randint(0, 1) + " ".join(cards)
    return position(*piles, stock=ROW)


def test_a_plan_to_deal_never_leaves_a_space_that_could_be_filled():
    random, checked = Random(1), 0
    for _ in range(200):
        start = sparse_table(random)
        view = table_view(start)
        for chosen in (plan(view, Effort(1, 1, 10)), hints._cautious_plan(view)):
            tables = list(accumulate(chosen.moves, Position.after, initial=start))
            if chosen.aim is Aim.DEAL and tables[-1].down == start.down:
                assert DealRow() in tables[-1].legal_plays()
                checked += 1
    assert checked > 50

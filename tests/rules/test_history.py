import pytest

from games.rules import DealRow, History, Illegal, Move, Refusal, Resign, Restart, Undo, wins
from tests.rules.draw import position

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
START = position("3H 9C | 5S", "6H", stock="KC KC KC KC")


def after(*actions, start=START, allow_undo=True):
    history = History.begin(start, allow_undo=allow_undo)
    for action in actions:
        history = history.after(action)
    return history


def refusal(*actions, **options):
    with pytest.raises(Illegal) as illegal:
        after(*actions, **options)
    return illegal.value.reason


def test_undo_turns_a_card_face_down_again():
    assert after(Move(0, 1)).position == position("3H | 9C", "6H 5S", stock="KC KC KC KC")
    assert after(Move(0, 1), Undo()).position == START


def test_undo_brings_a_removed_run_back():
    start = position(f"9H | {KING_TO_TWO}", "5C AS")
    assert after(Move(1, 0), start=start).position.runs == 1
    assert after(Move(1, 0), Undo(), start=start).position == start


def test_undo_does_not_cross_a_restart():
    assert after(Move(0, 1), Restart()).position == START
    assert refusal(Move(0, 1), Restart(), Undo()) == Refusal.NOTHING_TO_UNDO


def test_a_move_a_row_an_undo_and_a_restart_each_count_and_giving_up_does_not():
    history = after(Move(0, 1), DealRow(), Undo(), Restart(), Resign())
    assert (history.moves, history.undos, history.restarts, history.status) == (4, 1, 1, "lost")


@pytest.mark.parametrize("action", [Undo(), Restart()], ids=str)
def test_a_game_without_undo_has_no_restart_either(action):
    assert refusal(Move(0, 1), action, allow_undo=False) == Refusal.NO_UNDO


def test_being_stuck_is_a_loss_only_without_undo():
    assert after(DealRow()).status == "stuck"
    assert after(DealRow(), Undo()).status == "playing"
    assert after(DealRow(), allow_undo=False).status == "lost"


def test_a_run_that_can_be_split_to_fill_the_spaces_is_not_stuck():
    start = position("7S 6S 5S", "", "", stock="KC KC KC KC")
    assert refusal(DealRow(), start=start) == Refusal.SPACE_LEFT
    assert after(Move(0, 1), Move(0, 2), DealRow(), start=start).position.stock == ()


@pytest.mark.parametrize("space", range(1, 10))
def test_every_space_can_be_filled_with_no_stock_left(space):
    start = position("9C 5S", *[""] * 9)
    assert start.after(Move(0, space)).piles[space].up == ("5S",)


def test_a_dealt_row_wins_like_a_move_and_nothing_follows_the_win():
    # Drawn with spare cards, because a row is dealt only when no pile is empty.
    start = position(KING_TO_TWO, stock="AS", runs=7)
    assert after(DealRow(), start=start).status == "won"
    assert refusal(DealRow(), Undo(), start=start) == Refusal.GAME_OVER


def test_only_plays_made_while_a_card_is_hidden_are_blind():
    assert after(Move(0, 1), Undo(), DealRow()).blind_plays == 2
    assert after(Move(0, 1), start=position("5S", "6H")).blind_plays == 0


def test_a_line_wins_only_if_it_is_legal_and_complete():
    start = position(KING_TO_TWO, "AS", *[""] * 8, runs=7)
    assert wins(start, [Move(1, 0)])
    assert not wins(start, [Move(1, 2)])
    assert not wins(start, [Move(0, 1), Move(1, 0)])

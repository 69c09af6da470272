from collections import Counter

import pytest

from games import rules

CARDS = rules.shuffle(4, b"spider")
TEXT = " ".join(CARDS)


@pytest.mark.parametrize(("suits", "letters"), [(1, "S"), (2, "SH"), (4, "SHDC")])
def test_there_are_104_cards_and_eight_of_each_rank(suits, letters):
    cards = rules.shuffle(suits, rules.new_seed())
    assert Counter(cards) == {r + s: 8 // suits for r in rules.RANKS for s in letters}


def test_a_seed_always_gives_the_same_deal():
    assert " ".join(CARDS[:10]) == "9D 9S 7H 8S 3H 6S 4C 8D 5C 7H"


def test_a_seed_has_at_least_128_fresh_bits():
    assert len(rules.new_seed()) >= 16
    assert rules.new_seed() != rules.new_seed()


@pytest.mark.parametrize("place", [0, 51, 103])
def test_every_rank_is_as_likely_in_a_place(place):
    seen = Counter(rules.shuffle(1, n.to_bytes(2, "big"))[place] for n in range(1300))
    chi_squared = sum((count - 100) ** 2 / 100 for count in seen.values())
    assert len(seen) == 13
    assert chi_squared < 33  # Exceeded once in a thousand, at 12 degrees of freedom.


@pytest.mark.parametrize(
    ("layout", "sizes", "stock"), [("bicycle", [5] * 10, 54), ("classic", [6] * 4 + [5] * 6, 50)]
)
def test_cards_go_out_by_rows(layout, sizes, stock):
    start = rules.opening(CARDS, layout)
    assert [len(pile.down) + 1 for pile in start.piles] == sizes
    assert start.piles[9] == rules.Pile(CARDS[9:49:10], (CARDS[49],))
    assert start.stock == CARDS[-stock:]


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.lower(),
        TEXT.replace("T", "10"),
        TEXT.translate(str.maketrans("SHDC", "♠♥♦♣")),
        " ".join(c[0] + "♠♥♦♣"["SHDC".index(c[1])] + "\ufe0f" for c in CARDS),
        "\ufeff" + TEXT.replace(" ", ";\r\n") + ";;\r\n\r\n",
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", ",\u00a0") + ".",
        TEXT.replace(" ", "\u200b"),
        ",".join(f'"{card}"' for card in CARDS),
        str(list(CARDS)),
        "".join(chr(ord(c) + 0xFEE0) if c != " " else "\u3000" for c in TEXT),
    ],
    ids=range(11),
)
def test_a_deal_is_read_as_people_paste_it(typed):
    assert rules.parse_deal(typed) == CARDS


@pytest.mark.parametrize(
    ("typed", "blame"),
    [
        ("", "has 0"),
        (TEXT[3:], "has 103"),
        (f"{TEXT} AS", "has 105"),
        (f"AS 1X {TEXT}", "Card 2, “1X”"),
        ("AS \x00", "Card 2, “\\?”"),
        (" ".join(["AS"] * 104), "Card 9, AS"),
        (" ".join(("AS", "7H", *rules.pack(1)[2:])), "Card 2, 7H"),
    ],
    ids=range(7),
)
def test_a_wrong_deal_is_refused_with_the_card_at_fault(typed, blame):
    with pytest.raises(rules.UnreadableDeal, match=blame):
        rules.parse_deal(typed)

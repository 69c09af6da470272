"""Deals stacked to put a chosen position on the table."""

from collections import Counter

from games.rules import PILES, DealRow, Move, opening, pack, shuffle


def stacked(*piles, stock_ends=""):
    """A four-suit deal whose first piles end in these cards. Other piles have a King on top."""
    cards = [None] * 104
    kings = [f"K{suit}" for suit in "SHDC" * 2]
    for number in range(PILES):
        drawn = piles[number].split() if number < len(piles) else [kings.pop()]
        for depth, card in enumerate(drawn, start=5 - len(drawn)):
            cards[depth * PILES + number] = card
    for place, card in enumerate(reversed(stock_ends.split()), start=1):
        cards[-place] = card
    rest = (Counter(pack(4)) - Counter(cards)).elements()
    return tuple(card or next(rest) for card in cards)


def played(cards, line):
    position = opening(cards, "bicycle")
    for play in line:
        position = position.after(play)
    return position


def with_a_space():
    """Pile 0 is emptied onto pile 1, where it makes a run from six to Ace."""
    return stacked("AS 2S 3S 4S 5S", "6S"), [Move(0, 1)] * 5


def stuck(ends="KS KS KH KH KD KD KC KC AS AH"):
    evens = [rank + suit for rank in "246" for suit in "SHDC"]
    return stacked(*evens[:PILES], stock_ends=ends), [DealRow()] * 6


def only_a_pointless_move():
    """All that can move is an Ace, from the two of its suit to another two."""
    return stuck("2S KS KS KH KH KD KD KC KC 2H AS")


def only_a_split_fills_the_space():
    """Nine whole runs, none of which fits on another, and one space."""
    courts = [" ".join(rank + suit for rank in "9TJQK") for suit in "HHDDCC"]
    cards = stacked("AS 2S 3S 4S 5S", "TS 9S 8S 7S 6S", *courts, "AH 2H 3H 4H 5H", "AD 2D 3D 4D 5D")
    line = [Move(0, 1)] * 5
    for count in range(6, 10):
        line += [Move(1, 0, count), Move(0, 1, count)]
    for space, source in zip([0, *range(2, 9)], range(2, 10), strict=True):
        line += [Move(source, space)] * 5
    return cards, line


def thirty_in_a_pile():
    """The first shuffle in which putting all that fits on pile 0 makes it 30 cards long."""
    for seed in range(1000):
        cards, line = shuffle(4, seed.to_bytes(2)), []
        position = opening(cards, "bicycle")
        while wanted := [
            play for play in position.legal_plays() if isinstance(play, DealRow) or play.target == 0
        ]:
            line.append(wanted[0])
            position = position.after(wanted[0])
            if sum(map(len, position.piles[0])) == 30:
                return cards, line
    raise AssertionError("No shuffle made such a pile.")

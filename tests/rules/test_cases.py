"""Every worked position of the rules."""

import json
from pathlib import Path

import pytest

from games.rules import History, Illegal, action_from_json
from tests.rules.draw import position

CASES = json.loads((Path(__file__).parent.parent / "data/rule-cases.json").read_text())["cases"]


def drawn(case):
    return position(*case["piles"], stock=case["stock"], runs=case["runs"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"rule {case['rule']}: {case['name']}")
def test_rule(case):
    before, action = History.begin(drawn(case["before"])), action_from_json(case["action"])
    assert (action in before.position.legal_plays()) == (case["after"] is not None)
    if case["after"] is None:
        with pytest.raises(Illegal):
            before.after(action)
        return
    after, expected = before.after(action), drawn(case["after"])
    assert (after.position.piles, after.position.stock) == (expected.piles, expected.stock)
    assert after.position.runs == expected.runs
    assert after.status == case["after"].get("status", after.status)

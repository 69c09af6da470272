import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.management.commands import solve
from games.rules import action_from_json, line_from_text, opening, shuffle, wins

CARDS = shuffle(1, b"commands")
DEAL = " ".join(CARDS)


def printed(module, *arguments):
    out = io.StringIO()
    call_command(module.Command(), *arguments, stdout=out)
    return out.getvalue()


@pytest.fixture
def spider_solve(tmp_path):
    def run(text, *arguments, encoding="utf-8"):
        (tmp_path / "deals.txt").write_bytes(text.encode(encoding))
        return printed(solve, str(tmp_path / "deals.txt"), *arguments)

    return run


@pytest.mark.parametrize("layout", ["bicycle", "classic"])
def test_each_deal_gets_a_line_of_json_that_wins(spider_solve, layout, capsys):
    deals = [CARDS, shuffle(2, b"commands")]
    output = spider_solve("\n".join(map(" ".join, deals)), "--layout", layout, "--json")
    for cards, answer in zip(deals, map(json.loads, output.splitlines()), strict=True):
        assert answer.keys() == {"result", "actions", "seconds"}
        assert answer["result"] == "won"
        assert wins(opening(cards, layout), map(action_from_json, answer["actions"]))
    assert capsys.readouterr().err == ""


def test_without_json_the_line_is_in_the_short_text_form(spider_solve):
    heading, line = spider_solve(f"\n{DEAL}\n").splitlines()
    assert heading.startswith(f"Line 2: won in {len(line.split())} moves")
    assert wins(opening(CARDS, "bicycle"), line_from_text(line))


def test_out_of_budget_is_unknown(spider_solve):
    answer = json.loads(spider_solve(DEAL, "--budget", "50", "--json"))
    assert (answer["result"], answer["actions"]) == ("unknown", [])


def test_shorten_gives_a_shorter_line(spider_solve):
    first = json.loads(spider_solve(DEAL, "--json"))
    short = json.loads(
        spider_solve(DEAL, "--json", "--shorten", "--budget=150000", "--seconds=600")
    )
    assert len(short["actions"]) < len(first["actions"])


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(DEAL.encode())))
    assert json.loads(printed(solve, "-", "--json"))["result"] == "won"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_is_read_as_windows_and_spreadsheets_save_it(spider_solve, encoding):
    text = f"{DEAL}\r\n\r\n,,,\r\n{DEAL.replace('S', '♠').replace(' ', ';')}\r\n"
    output = spider_solve(text, "--json", encoding=encoding)
    first, second = (json.loads(line)["actions"] for line in output.splitlines())
    assert first == second != []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{DEAL}\n\nAS 1X {DEAL[6:]}", "Line 3 of .*Card 2, “1X”"),
        (DEAL[3:], "Line 1 of .*has 103"),
        ("\n \n", "no deal"),
    ],
)
def test_a_bad_file_is_refused_with_the_line_and_the_card(spider_solve, text, message):
    with pytest.raises(CommandError, match=message):
        spider_solve(text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent"):
        printed(solve, str(tmp_path / "absent"))


@pytest.mark.parametrize("option", ["--seconds=0", "--seconds=nan", "--seconds=x", "--budget=-1"])
def test_a_limit_must_be_above_zero(spider_solve, option):
    with pytest.raises(CommandError, match="above 0"):
        spider_solve(DEAL, option)

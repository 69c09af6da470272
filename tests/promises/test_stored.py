"""What a release stored opens, whole. Today's server gets the story's database in two ways:

- `restored`: the release's backup at the story's end is restored, and the server migrates it.
- `rolling`: it migrates the backup from the story's middle. While it runs, the rest is written
  as the release's servers would write it during an upgrade, knowing only their own columns.

The tests share their site, so each plays its own games, and the one that ends the day comes last.
"""

import shutil
from datetime import datetime
from itertools import product

import pytest

from games import rules
from tests.conftest import missing
from tests.promises import compare, questions, releases, rows
from tests.promises.sites import Site
from tests.promises.story import BEGINS
from tests.server import eventually

SITES = [
    pytest.param(site, id="-".join(site), marks=pytest.mark.xdist_group("-".join(site)))
    for site in product(releases.VERSIONS, releases.DATABASES, ("restored", "rolling"))
]


@pytest.fixture(scope="module", params=SITES)
def visit(request, tmp_path_factory):
    """With the answers of the release as `released`, and the first ones of today as `answers`."""
    version, database, way = request.param
    recording, url = releases.recording(version, database), ""
    if database == "postgresql":
        if not shutil.which("pg_restore"):
            missing("pg_restore is not on the PATH.")
        url = request.getfixturevalue("postgres").new_database(f"{way}_{request.param_index}")
    end, rolling = datetime.fromisoformat(recording["end"]), way == "rolling"
    site = Site(BEGINS if rolling else end, tmp_path_factory.mktemp("site"), url)
    site.spider("restore", releases.backup(version, database, "middle" if rolling else "end"))
    with site:
        if rolling:
            rows.write(site.database_url, recording["writes"])
            site.skip_to(end)
        visit = questions.Visit(site, recording["cast"])
        visit.released, visit.answers = recording["answers"], visit.ask_all()
        yield visit
    assert "Traceback" not in site.log(), site.log()


def win(visit, name):
    """Plays on from where the game was left. What the game's route then says."""
    bot, game = visit.game(name)
    line = rules.line_from_text(visit.cast["games"][name]["line"])
    with bot.sit(game) as socket:
        socket.await_start()
        assert socket.play(line[socket.seq :])["status"] == "won"
    info = bot.get(f"/api/games/{game}").json()
    assert (info["result"]["won"], info["result"]["moves"]) == (True, len(line))
    return info


def places(visit, race):
    visit.site.skip(minutes=1)
    eventually(lambda: visit.race(race)["status"] == "finished")
    return {entry["id"]: entry["place"] for entry in visit.race(race)["players"]}


def test_every_answer_reads_the_same(visit):
    # Since 1.1 an unranked clock stops while nobody has the game open, so it may show less.
    for name, state in visit.released["tables"].items():
        info, view = visit.released["results"][name]["body"], state["view"]
        if not (info["ranked"] or info["result"] or view["paused"]):
            today = visit.answers["tables"][name]["view"]["elapsed_ms"]
            view["elapsed_ms"] = max(0, min(view["elapsed_ms"], today))
    losses = [
        loss
        for topic, released in visit.released.items()
        for loss in compare.losses(released, visit.answers[topic], topic)
    ]
    assert not losses, "\n".join(losses[:40])


def test_the_story_has_each_kind_of_result(visit):
    def told(name):
        info = visit.answers["results"][name]["body"]
        return info["kind"], info["assisted"], info["result"]["verdict"], info["result"]["rank"]

    assert told("win with undos") == ("daily", False, "", 1)
    assert told("plain win") == ("daily", False, "", 2)
    assert told("assisted win") == ("daily", True, "", 1)
    for verdict in ("held", "void", "late"):
        assert told(f"{verdict} win") == ("daily", False, verdict, None)
    assert told("bob in round 2") == ("race", False, "", None)
    assert told("practice win") == ("practice", False, "", None)
    series = visit.answers["races"]["round 2"]["players"]
    assert [(entry["place"], entry["score"]) for entry in series[:2]] == [(2, 1), (1, 1)]


def test_a_deal_in_play_stays_secret(visit):
    statuses = {asked: answer["status"] for asked, answer in visit.answers["secrets"].items()}
    assert len(statuses) > 30
    assert {asked: s for asked, s in statuses.items() if s // 100 != 4} == {}


def test_results_agree_with_their_logs(visit):
    assert int(visit.site.spider("verify").split()[0]) >= 20


def test_accounts_groups_and_moderators_remain(visit):
    ann = visit.site.player()
    ann.log_in("Ann")
    assert ann.get("/api/me").json()["name"] == "Ann"
    assert visit.game("void win")[1] in ann.get("/admin/games/game/?verdict__exact=void").text
    group = visit.stranger.get(f"/groups/{visit.cast['group']}").text
    assert all(name in group for name in ("Tè &amp; tarocchi", "Ann", "Bob", "Dan"))
    assert visit.players["gus"].request("/api/daily/1").json()["error"] == "banned"


@pytest.mark.parametrize(
    "name", ["open practice", "paused typed deal", "challenge", "open past daily"]
)
def test_an_unranked_game_plays_on(visit, name):
    assert win(visit, name)["result"]["rank"] is None


def test_open_dailies_play_on_and_join_the_board(visit):
    result = win(visit, "half-played daily")["result"]
    assert (result["rank"], result["out_of"]) == (3, 3)
    assert win(visit, "unopened daily")["result"]["out_of"] == 4


def test_a_running_race_plays_on_to_its_rematch(visit):
    for name in ("cat in running", "bob in running"):
        win(visit, name)
    order = [visit.game(f"{who} in running")[1] for who in ("ann", "cat", "bob")]
    assert places(visit, "running") == dict(zip(order, (1, 2, 3), strict=True))
    assert visit.stranger.get(f"/api/games/{order[0]}/replay").status_code == 200
    code = visit.players["bob"].post(f"/api/races/{visit.cast['races']['running']}/rematch")["code"]
    assert visit.stranger.get(f"/api/races/{code}").json()["round"] == 2


def test_a_lobby_starts_without_the_player_that_it_removed(visit):
    race = f"/api/races/{visit.cast['races']['lobby']}"
    assert visit.players["dan"].request(f"{race}/join").json()["error"] == "removed"
    visit.players["eve"].post(f"{race}/start")
    visit.site.skip(seconds=10)
    for name in ("fay in lobby", "eve in lobby"):
        win(visit, name)
    assert places(visit, "lobby")[visit.game("fay in lobby")[1]] == 1


def test_the_pool_still_deals(visit):
    bot = visit.site.player()
    assert bot.get(f"/api/games/{bot.practice()}").json()["par"] > 0


def test_when_the_day_closes_its_deal_opens_and_the_next_is_dealt(visit):
    _, game = visit.game("win today")
    visit.site.skip(days=1)
    eventually(lambda: visit.stranger.get(f"/api/games/{game}/replay").status_code == 200)
    ann = visit.players["ann"]
    info = ann.get(f"/api/games/{ann.post('/api/daily/1')['id']}").json()
    assert (info["day"], info["ranked"], info["coach"]) == (visit.cast["days"][2], True, False)

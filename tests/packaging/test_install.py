"""What is committed, installed each way into a clean virtualenv far from this checkout."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from games import rules
from tests.bots import Bot
from tests.server import ROOT, Server, eventually


def run(*command, cwd):
    subprocess.run([str(word) for word in command], cwd=cwd, check=True)


def wheel(folder):
    run("git", "clone", "--quiet", ROOT, "source", cwd=folder)
    # By way of the source archive, so that this is shown to be whole too.
    run(sys.executable, "-m", "uv", "build", "--quiet", "--out-dir", "dist", "source", cwd=folder)
    (folder / "source").rename(folder / "gone")
    return next(folder.glob("dist/*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_serves_the_whole_site(source, tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    locked = "--constraint", ROOT / "constraints.txt"
    run(tmp_path / "venv/bin/pip", "install", "--quiet", *locked, source(tmp_path), cwd=tmp_path)
    server = Server(dealer=True, DATABASE_URL="", SPIDER_DATA_DIR=str(tmp_path / "data"))
    server.program, server.folder = [tmp_path / "venv/bin/spider"], tmp_path
    server.env.pop("PYTHONPATH", None)

    with server:
        bot = Bot(server, **{"Accept-Language": "it"})
        eventually(lambda: bot.request("/api/daily/1").status_code == 200, seconds=120)
        game = bot.post("/api/daily/1")["id"]
        assets = set(re.findall(r'"(/static/[^"]+)"', bot.get(f"/play/{game}").text))
        assert {asset.rpartition(".")[2] for asset in assets} >= {"js", "css"}
        assert {bot.get(asset).status_code for asset in assets} == {200}
        with closing(sqlite3.connect(tmp_path / "data/spider.sqlite3")) as db:
            sql = "SELECT solution FROM games_deal d JOIN games_game g ON g.deal_id = d.id"
            (solution,) = db.execute(sql).fetchone()
        with bot.sit(game) as socket:
            assert "annullare" in socket.act(rules.Undo())["message"]
            assert socket.play(rules.line_from_text(solution))["status"] == "won"
        assert len(bot.get("/api/daily/1/leaderboard").json()["entries"]) == 1
        with bot.sit(practice := bot.practice(winnable=False)):
            assert bot.post(f"/api/games/{practice}/hint")["advice"]  # From a worker process.
    assert "Traceback" not in server.log()

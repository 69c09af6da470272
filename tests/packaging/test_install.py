"""What is committed, installed each way into a clean virtualenv far from this checkout."""

import sys
from pathlib import Path

import pytest

from tests.packaging.sites import clone, installed, run, serves_the_whole_site
from tests.server import ROOT

UV = Path(sys.executable).with_name("uv"), "--quiet"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    # By way of the source archive, so that this is shown to be whole too.
    run(*UV, "build", "--out-dir", "dist", clone(folder / "source"), cwd=folder)
    (folder / "source").rename(folder / "gone")
    return next(folder.glob("dist/*.whl"))


@pytest.fixture
def git_url():
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_the_installed_command_serves_the_whole_site(source, request, tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    locked = "--constraint", ROOT / "constraints.txt", request.getfixturevalue(source)
    run(tmp_path / "venv/bin/pip", "install", "--quiet", *locked, cwd=tmp_path)
    with installed([tmp_path / "venv/bin/spider"], tmp_path / "data") as server:
        serves_the_whole_site(server)
    assert "Traceback" not in server.log()


def test_the_lowest_versions_allowed_serve_it_too(wheel, postgres, redis, tmp_path):
    run(*UV, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    lowest = "--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml"
    run(*UV, "pip", "install", "--python", "venv", *lowest, wheel, cwd=tmp_path)
    storage = {"DATABASE_URL": postgres.new_database("lowest"), "REDIS_URL": redis.url}
    with installed([tmp_path / "venv/bin/spider"], tmp_path / "data", **storage) as server:
        bot = serves_the_whole_site(server)
        bot.sign_up("Lowest")
        for path in ("/", "/leaderboard", "/me/data", "/api/openapi.json"):
            assert bot.get(path).status_code == 200
        assert server.metric("spider_actions_stored_total")
        assert server.metric("spider_news_flows")
    server.spider("backup", "spider.zip")
    server.spider("restore", "spider.zip", "--replace")
    assert "Traceback" not in server.log()

import shutil

import pytest

from games.rules import Undo
from tests.bots import Bot
from tests.conftest import missing
from tests.deals import EASY, EASY_LINE


@pytest.fixture(params=["sqlite", "postgres"])
def new_database(request):
    if request.param == "sqlite":
        return lambda name: ""
    if not shutil.which("pg_dump"):
        missing("pg_dump is not on the PATH.")
    return request.getfixturevalue("postgres").new_database


def test_a_guest_plays_on_after_the_site_is_restored_elsewhere(new_site, new_database, tmp_path):
    file = tmp_path / "spider.zip"
    with new_site(DATABASE_URL=new_database("original")) as original:
        guest = Bot(original)
        game = guest.post("/api/games", {"deal": " ".join(EASY)})["id"]
        with guest.sit(game) as socket:
            socket.play(EASY_LINE[:20])
            original.spider("backup", file)
            socket.play(EASY_LINE[20:25])
    assert file.stat().st_mode & 0o077 == 0

    assert "--replace" in original.spider("restore", file, status=1)
    copy = new_site(DATABASE_URL=new_database("copy"))
    for site, options in ((copy, []), (original, ["--replace"])):
        site.spider("restore", file, *options)
        with site:
            guest.url = site.url
            with guest.sit(game) as socket:
                assert socket.seq == 20
                assert socket.play([Undo(), *EASY_LINE[19:]])["status"] == "won"
            Bot(site).practice(winnable=False)  # New rows get new numbers.


def test_neither_an_empty_site_nor_a_broken_file_passes_for_a_backup(new_site, tmp_path):
    file = tmp_path / "spider.zip"
    assert "holds no Spider site" in new_site().spider("backup", file, status=1)
    file.write_text("not a zip file")
    assert "not a whole backup" in new_site().spider("restore", file, status=1)

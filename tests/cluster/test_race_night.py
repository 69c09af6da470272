"""Two servers find the same race nights due."""

from datetime import UTC, datetime

import pytest

from tests.bots import Bot
from tests.server import eventually

GROUPS = 5


@pytest.mark.parametrize("storage", ["cluster", "sqlite_cluster"])
def test_a_race_night_opens_one_lobby_and_calls_each_member_once(request, storage):
    cluster = request.getfixturevalue(storage)
    owner, member = (Bot(server) for server in cluster.servers)
    far_off = {"weekday": (datetime.now(UTC).weekday() + 3) % 7, "time": "20:00"}
    groups = [owner.post("/api/groups", {"name": "Family"})["code"] for _ in range(GROUPS)]
    for group in groups:
        member.post(f"/api/groups/{group}/join")
        owner.post(f"/api/groups/{group}/night", far_off)
    ours = f"group_id IN ({', '.join(['%s'] * GROUPS)})"

    def rows(sql):
        return cluster.query(sql.format(ours), *groups)

    rows("UPDATE games_racenight SET starts_at = set_at, due_at = set_at WHERE {} RETURNING 1")
    eventually(lambda: not rows("SELECT 1 FROM games_racenight WHERE {} AND due_at = set_at"))
    eventually(lambda: not cluster.query("SELECT 1 FROM games_event"))
    assert sorted(rows("SELECT group_id FROM games_race WHERE {}")) == sorted(zip(groups))
    for bot in (owner, member):
        kinds = [item["kind"] for item in bot.get("/api/me/inbox").json()["items"]]
        assert kinds == ["lobby_opened"] * GROUPS
    # A second call would have hidden the first from the inbox.
    assert len(rows("SELECT 1 FROM games_inboxitem WHERE {}")) == 2 * GROUPS

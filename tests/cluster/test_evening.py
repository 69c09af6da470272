"""An evening of races whose players are on different servers."""

from concurrent.futures import ThreadPoolExecutor

from games.rules import DealRow, Resign
from tests.bots import Bot


def test_a_group_gets_one_lobby_and_its_tables_and_reactions_cross_servers(cluster):
    bots = ada, bea, *_ = [Bot(server) for server in cluster.servers * 2]
    group = ada.post("/api/groups", {"name": "Family"})["code"]
    for bot in bots:
        bot.post(f"/api/groups/{group}/join")
    with ThreadPoolExecutor(len(bots)) as threads:
        (code,) = set(threads.map(lambda b: b.post(f"/api/groups/{group}/race")["code"], bots))
    games = [bot.join(code) for bot in bots]
    entries = ada.get(f"/api/races/{code}").json()["players"]
    (host,) = (bots[games.index(entry["id"])] for entry in entries if entry["host"])
    host.post(f"/api/races/{code}/settings", {"watching": True})
    host.post(f"/api/races/{code}/start")
    with ada.sit(games[0]) as own, bea.sit(games[1]) as rivals, ada.watch(code) as lanes:
        lanes.send({"type": "reactions", "on": True})
        own.await_start(), rivals.await_start()
        own.play([Resign()])
        with ada.listen(f"/ws/races/{code}/tables/{games[1]}") as table:
            assert table.receive()["seq"] == 0
            assert rivals.play([DealRow()])["piles"] == table.receive()["view"]["piles"]
        bea.post(f"/api/races/{code}/react", {"reaction": "oops"})
        assert lanes.until(lambda message: message["type"] == "reaction")["id"] == games[1]

"""One player, or one broken client, among several processes."""

import socket as sockets
import sqlite3
from contextlib import closing, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from games.rules import DealRow
from tests.bots import Bot
from tests.server import Server, eventually


@pytest.mark.parametrize("storage", ["cluster", "sqlite_cluster"])
def test_of_two_processes_that_play_one_game_one_wins_each_number(storage, request):
    cluster = request.getfixturevalue(storage)
    bot = Bot(cluster.servers[0])
    for _ in range(8):
        game = bot.post("/api/games", {"suits": 1, "winnable": False})["id"]
        with bot.sit(game) as here, bot.sit(game, url=cluster.servers[1].url) as there:
            tabs = {"deal": here, "restart": there}
            for seq in (1, 2, 3):
                for kind, tab in tabs.items():
                    with suppress(ConnectionClosed):
                        tab.send({"type": kind, "seq": seq})
            firsts = {k: tab.until(lambda m: m["type"] != "state") for k, tab in tabs.items()}
            (winner,) = (kind for kind in tabs if firsts[kind]["type"] == "ack")
            (loser,) = (kind for kind in tabs if firsts[kind].get("error") == "conflict")
            assert tabs[loser].close_code() == 4409
            tabs[winner].until(lambda message: (message["type"], message["seq"]) == ("ack", 3))
        stored = cluster.query("SELECT text FROM games_action WHERE game_id = %s", game)
        assert stored == [(winner,)] * 3


def test_the_same_actions_sent_to_two_processes_are_stored_once_and_acked_by_both(cluster):
    bot = Bot(cluster.servers[0])
    game = bot.practice()
    with bot.sit(game) as here, bot.sit(game, url=cluster.servers[1].url) as there:
        for seq in range(1, 41):
            for tab in (here, there):
                tab.send({"type": "deal" if seq % 2 else "undo", "seq": seq})
        for tab in (here, there):
            answers = [tab.until(lambda message: message["type"] != "state") for _ in range(40)]
            assert [(a["type"], a["seq"]) for a in answers] == [("ack", n) for n in range(1, 41)]
            assert answers[-1]["view"]["moves"] == 40
    assert cluster.query("SELECT count(*) FROM games_action WHERE game_id = %s", game) == [(40,)]


def test_logging_out_closes_that_sessions_sockets_on_every_process(cluster):
    laptop, phone = Bot(cluster.servers[0]), Bot(cluster.servers[1])
    laptop.sign_up("Leaver")
    phone.log_in("Leaver")
    game = laptop.practice()
    with laptop.sit(game) as near, laptop.sit(game, url=phone.url) as far, phone.sit(game) as other:
        laptop.submit("/accounts/logout/")
        assert [socket.close_code() for socket in (near, far, other)] == [4401, 4401, 4000]
    with phone.sit(game) as socket:
        socket.play([DealRow()])


def test_a_ban_closes_sockets_on_another_process(cluster):
    cheat, moderator = Bot(cluster.servers[0]), Bot(cluster.servers[1])
    moderator.sign_up("Warden")
    cluster.servers[0].spider("moderator", "Warden")
    game = cheat.practice()
    ((player,),) = cluster.query("SELECT player_id FROM games_game WHERE id = %s", game)
    with cheat.sit(game) as socket:
        moderator.submit(f"/admin/accounts/player/{player}/change/", name="Cheat", banned="on")
        assert socket.close_code() == 4401
    cheat.is_turned_away(f"/ws/games/{game}")


def test_a_ban_whose_news_is_lost_still_closes_sockets(cluster):
    cheat = Bot(cluster.servers[0])
    game = cheat.practice()
    with cheat.sit(game) as socket:
        owner = "SELECT player_id FROM games_game WHERE id = %s"
        ban = f"UPDATE accounts_player SET banned = true WHERE id = ({owner}) RETURNING 1"
        cluster.query(ban, game)
        assert socket.close_code() == 4000
    cheat.is_turned_away(f"/ws/games/{game}")


def test_a_process_hears_of_a_race_only_while_it_has_a_socket_in_it(cluster, redis):
    heard = "spider_news_heard_total"
    with Server(DATABASE_URL=cluster.database_url, REDIS_URL=redis.url) as third:
        with cluster.race() as race:
            before = [server.metric(heard) for server in cluster.servers]
            for server, count in zip(cluster.servers, before, strict=True):
                race.until(lambda server=server, count=count: server.metric(heard) > count + 5)
            assert third.metric(heard) == 0
            with Bot(third).watch(race.code):
                eventually(lambda: third.metric(heard) > 0)
        assert "Traceback" not in third.log()


def test_a_race_can_be_read_while_another_process_holds_sqlites_write_lock(sqlite_cluster):
    host, stranger = (Bot(server) for server in sqlite_cluster.servers)
    game = host.join(code := host.post("/api/races", {"suits": 1})["code"])
    file = sqlite_cluster.database_url.removeprefix("sqlite:///")
    with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        for bot in (host, stranger):
            assert bot.get(f"/api/races/{code}").json()["players"][0]["id"] == game
            with bot.watch(code) as watch:
                assert watch.receive()["players"][0]["id"] == game
        writer.execute("ROLLBACK")
    with stranger.watch(code) as watch, host.sit(game), host.sit(host.practice()) as socket:
        watch.until(lambda message: message["players"][0]["online"])
        socket.play([DealRow()])


# Raw frames. A protocol ping is answered below the limit on messages, so only the bound stops it.
PING, TEXT = b"\x89\xfd\0\0\0\0" + b"x" * 125, b"\x81\x81\0\0\0\0x"
FIRST_FRAGMENT, EMPTY_FRAGMENT = b"\x01\x80\0\0\0\0", b"\x00\x80\0\0\0\0"


@pytest.mark.parametrize(
    ("reason", "first", "again"),
    [
        ("not_reading", TEXT, PING * 500 + TEXT),
        ("endless_message", FIRST_FRAGMENT, EMPTY_FRAGMENT * 10_000),
    ],
    ids=["stops reading", "never ends its message"],
)
def test_a_client_is_cut_off_while_the_race_goes_on(cluster, reason, first, again):
    server = cluster.servers[0]
    with cluster.race() as race, sockets.create_connection(("127.0.0.1", server.port)) as deaf:
        memory = psutil.Process(server.process.pid).memory_info().rss
        deaf.settimeout(60)
        deaf.sendall(
            f"GET /ws/races/{race.code} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: c3BpZGVyIHNvbGl0YWlyZQ==\r\n\r\n".encode()
        )
        assert deaf.recv(12) == b"HTTP/1.1 101"
        deaf.sendall(first)
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(500):
                deaf.sendall(again)
        assert server.metric(f'spider_cut_off_total{{reason="{reason}"}}') == 1
        assert psutil.Process(server.process.pid).memory_info().rss < memory + 20e6
        race.goes_on()
    assert [racer.closes for racer in race.racers] == [[]] * 4

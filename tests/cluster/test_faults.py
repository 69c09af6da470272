"""Each fault strikes in mid-race. Leaving a `race` checks that the stored moves are the acked."""

from contextlib import contextmanager

import psutil
import psycopg
import pytest

from games.rules import DealRow
from tests.bots import Bot
from tests.server import eventually


def another_tab_hears(cluster):
    """Only Redis can carry this: no server reads a practice game again by itself."""
    bot = Bot(cluster.servers[0])
    game = bot.practice()
    with bot.sit(game) as here, bot.sit(game, url=cluster.servers[1].url) as there:
        here.play([DealRow()])
        return there.receive()["seq"] == 1


def test_racers_on_different_processes_see_each_other(cluster):
    with cluster.race() as race:
        for server in cluster.servers:
            assert server.metric('spider_sockets{kind="game"}') == 2
    assert [racer.closes for racer in race.racers] == [[]] * 4
    assert another_tab_hears(cluster)


@pytest.mark.parametrize("storage", ["cluster", "sqlite_cluster"])
def test_kill_9(storage, request):
    cluster = request.getfixturevalue(storage)
    with cluster.race() as race:
        cluster.servers[0].kill()
        race.goes_on()
    assert [racer.closes for racer in race.racers] == [[None], []] * 2


def test_sigterm_answers_what_is_in_hand_and_then_says_to_reconnect(cluster):
    leaving = cluster.servers[0]
    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    with cluster.race() as race:
        with psycopg.connect(cluster.database_url) as holder:
            holder.execute("LOCK TABLE games_action IN EXCLUSIVE MODE")
            eventually(lambda: cluster.query(waiting) == [(2,)])  # Both journals hold an action.
            leaving.process.terminate()
            race.until(lambda: race.racers[0].watches == 2)
        assert leaving.process.wait(60) == 0
        race.goes_on()
    assert [(r.closes, r.unanswered) for r in race.racers] == [([4000], [0]), ([], [])] * 2


def test_play_goes_on_without_redis_and_news_returns_with_it(cluster, redis):
    with cluster.race() as race:
        redis.crash()
        cluster.await_news(flows=False)
        race.goes_on()
        redis.start()
        cluster.await_news()
        race.goes_on()
    assert [(racer.closes, racer.watches) for racer in race.racers] == [([], 1)] * 4
    assert another_tab_hears(cluster)


def test_a_server_starts_and_players_log_in_without_redis(cluster, redis):
    redis.crash()
    server = cluster.servers[0]
    server.stop()
    server.start()
    Bot(server).sign_up("Outage")
    bot = Bot(server)
    bot.log_in("Outage")
    assert bot.get("/api/me").json()["name"] == "Outage"
    with bot.sit(bot.practice()) as socket:
        socket.play([DealRow()])
    redis.start()
    cluster.await_news()
    assert another_tab_hears(cluster)


def test_postgres_crashes_and_is_back_at_once(cluster, postgres):
    with cluster.race() as race:
        postgres.crash()
        postgres.start()
        race.goes_on()
    assert [racer.watches for racer in race.racers] == [1] * 4


def test_postgres_stays_away(cluster, postgres):
    with cluster.race() as race:
        bot = race.racers[0].bot
        postgres.crash()
        refusal = bot.request("/api/games", {"suits": 1})
        assert (refusal.status_code, refusal.json()["error"]) == (503, "unavailable")
        assert bot.get("/healthz").status_code == 503
        race.all_turned_away()
        postgres.start()
        race.goes_on()
    assert [racer.watches for racer in race.racers] == [1] * 4


@contextmanager
def read_only(postgres):
    try:
        postgres.execute("ALTER SYSTEM SET default_transaction_read_only = on")
        postgres.execute("SELECT pg_reload_conf()")
        yield
    finally:
        postgres.execute("ALTER SYSTEM RESET default_transaction_read_only")
        postgres.execute("SELECT pg_reload_conf()")


@contextmanager
def full_disk(servers):
    processes = [psutil.Process(server.process.pid) for server in servers]
    unlimited = psutil.RLIM_INFINITY
    try:
        for process in processes:
            process.rlimit(psutil.RLIMIT_FSIZE, (0, unlimited))
        yield
    finally:
        for process in processes:
            process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))


def nothing_is_acked_during(outage, cluster):
    with cluster.race() as race:
        with outage:
            race.all_turned_away()
            assert all(racer.acked == len(race.stored(racer)) for racer in race.racers)
            refusal = race.racers[0].bot.request("/api/games", {"suits": 1})
            assert (refusal.status_code, refusal.json()["error"]) == (503, "unavailable")
        race.goes_on()


def test_postgres_is_read_only(cluster, postgres):
    nothing_is_acked_during(read_only(postgres), cluster)


@pytest.mark.skipif(not psutil.LINUX, reason="It limits another process, which takes Linux.")
def test_the_disk_under_sqlite_is_full(sqlite_cluster):
    nothing_is_acked_during(full_disk(sqlite_cluster.servers), sqlite_cluster)

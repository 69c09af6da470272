"""The servers under test, each a process of its own on the loopback, and how bots get a seat."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any, Self

import orjson
import psutil

from accounts.codes import new_code
from spider_site.bench import services
from spider_site.bench.load import script
from spider_site.bench.load.bots import PATIENCE_SECONDS, Bot

RACE_SIZE = 4
METRICS_TOKEN = new_code()


@dataclass
class Storage:
    folder: Path
    postgres: services.Postgres | None = None
    redis: services.Redis | None = None

    def new_database(self) -> str:
        name = f"bench_{new_code()}"
        if self.postgres:
            return self.postgres.new_database(name)
        return f"sqlite:///{self.folder / name}"

    def cpu(self) -> float:
        """Seconds used by PostgreSQL and Redis so far."""
        seconds = 0.0
        for service in filter(None, (self.postgres, self.redis)):
            parent = psutil.Process(service.process.pid)
            for process in (parent, *parent.children()):
                with suppress(psutil.NoSuchProcess):
                    seconds += sum(process.cpu_times()[:4])
        return seconds


@contextmanager
def storage(kind: str) -> Iterator[Storage]:
    with ExitStack() as stack:
        made = Storage(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="spider-"))))
        if kind == "postgres":
            made.postgres = stack.enter_context(services.Postgres())
            made.redis = stack.enter_context(services.Redis())
        yield made


class Baseline:
    settings = "spider_site.bench.load.settings"

    def __init__(self, name: str, storage: Storage) -> None:
        self.name, self.storage = name, storage
        self.port = services.free_port()
        self.database = storage.new_database()

    def __enter__(self) -> Self:
        # None of the host's own settings may lead it to real data.
        env = {k: v for k, v in os.environ.items() if not k.startswith(("SPIDER_", "EMAIL_"))} | {
            "DJANGO_SETTINGS_MODULE": self.settings,
            "DATABASE_URL": self.database,
            "REDIS_URL": self.storage.redis.url if self.storage.redis else "",
            "SPIDER_DATA_DIR": str(self.storage.folder),
            "SPIDER_RATE_LIMITS": "off",
            "SPIDER_METRICS_TOKEN": METRICS_TOKEN,
        }
        log = self.storage.folder / f"{self.name}.log"
        with log.open("wb") as out:
            command = [sys.executable, "-m", *self._command()]
            self._child = subprocess.Popen(command, env=env, stdout=out, stderr=out)
        address = "127.0.0.1", self.port
        services.await_ready(self._child, log, lambda: socket.create_connection(address).close())
        self.process = psutil.Process(self._child.pid)
        return self

    def __exit__(self, *error: object) -> None:
        self._child.kill()
        self._child.wait()

    def cpu(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def memory(self) -> int:
        return self.process.memory_info().rss

    async def seat(self, racers: int) -> list[Bot]:
        """Bots in races that have been started, each timing the next one's progress."""
        bots: list[Bot] = []
        for _ in range(racers // RACE_SIZE):
            race = await self._race()
            for bot, rival in zip(race, race[1:] + race[:1], strict=True):
                bot.rival = rival
            bots += race
        return bots

    def _command(self) -> list[str]:
        return ["spider_site.bench.load.baselines", self.name, str(self.port)]

    async def _race(self) -> list[Bot]:
        url, games = f"ws://127.0.0.1:{self.port}/{new_code()}", range(RACE_SIZE)
        return [Bot(game := new_code(), [f"{url}/{game}"], waits=False) for _ in games]


class Spider(Baseline):
    settings = "spider_site.settings"

    def __init__(self, storage: Storage) -> None:
        super().__init__("spider", storage)
        self._token: dict[str, str] = {}

    def stored(self) -> dict[str, int]:
        """How many actions each game has in the database."""
        sql = "SELECT game_id, count(*) FROM games_action GROUP BY game_id"
        return dict(services.query(self.database, sql))

    def python_blocks(self) -> float:
        headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        with closing(HTTPConnection("127.0.0.1", self.port, PATIENCE_SECONDS)) as connection:
            connection.request("GET", "/metrics", headers=headers)
            lines = connection.getresponse().read().decode().splitlines()
        return float(dict(line.rsplit(" ", 1) for line in lines)["spider_python_blocks"])

    def _command(self) -> list[str]:
        return ["spider_site", "serve", "--port", str(self.port), "--no-dealer"]

    async def _race(self) -> list[Bot]:
        games, code = await asyncio.to_thread(self._set_up_race)
        root = f"ws://127.0.0.1:{self.port}/ws"
        return [
            Bot(game, [f"{root}/games/{game}", f"{root}/races/{code}"], cookie, waits=True)
            for game, cookie in games.items()
        ]

    def _set_up_race(self) -> tuple[dict[str, str], str]:
        services.stock(self.database, script.CARDS, script.win(), copies=1)
        if not self._token:
            self._ask(self._token, "GET", "/api/me")
        jars = [dict(self._token) for _ in range(RACE_SIZE)]
        code = self._ask(jars[0], "POST", "/api/races", {"suits": script.SUITS})["code"]
        games = [self._ask(jar, "POST", f"/api/races/{code}/join")["id"] for jar in jars]
        self._ask(jars[0], "POST", f"/api/races/{code}/start")
        return dict(zip(games, map(_cookies, jars), strict=True)), code

    def _ask(self, jar: dict[str, str], method: str, path: str, body: object = None) -> Any:
        headers = {"Cookie": _cookies(jar), "X-CSRFToken": jar.get("csrftoken", "")}
        with closing(HTTPConnection("127.0.0.1", self.port, PATIENCE_SECONDS)) as connection:
            connection.request(method, path, orjson.dumps(body) if body else None, headers)
            response = connection.getresponse()
            answer = response.read()
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}: {answer!r}")
        for header in response.headers.get_all("Set-Cookie", []):
            jar |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        return orjson.loads(answer)


def _cookies(jar: dict[str, str]) -> str:
    return "; ".join(f"{name}={value}" for name, value in jar.items())

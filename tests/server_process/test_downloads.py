import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.server import ROOT, Server, eventually
from tests.server_process.fountain import CHUNK, CHUNKS


@contextmanager
def fountain(folder, stall_seconds):
    command = [sys.executable, "-m", "tests.server_process.fountain", str(stall_seconds)]
    env = Server(DATABASE_URL="", REDIS_URL="", SPIDER_DATA_DIR=str(folder)).env
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE) as server:
        try:
            url = f"http://127.0.0.1:{int(server.stdout.readline())}"
            with httpx.Client(base_url=url, timeout=60) as client:
                yield client
        finally:
            server.kill()


def test_a_long_answer_waits_for_its_reader_and_arrives_whole(tmp_path):
    with fountain(tmp_path, stall_seconds=600) as client:
        with client.stream("GET", "/") as download:
            made, _ = client.get("/counts").json()
            assert 0 < made < CHUNKS / 4
            assert download.read() == CHUNK * CHUNKS
        with client.stream("GET", "/"):
            assert client.get("/counts").json()[1] == 1
        # A reader who leaves does not keep the application waiting.
        eventually(lambda: client.get("/counts").json()[1] == 2)


def test_a_reader_who_stalls_is_cut_off(tmp_path):
    with fountain(tmp_path, stall_seconds=0.1) as client, client.stream("GET", "/") as download:
        eventually(lambda: client.get("/counts").json()[1] == 1)
        with pytest.raises(httpx.TransportError):
            download.read()

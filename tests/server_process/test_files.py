import asyncio
import re

import httpx
import pytest

from spider_site.server import files


@pytest.fixture
def script(server):
    home = httpx.get(server.url).text
    return server.url + re.search(r'src="(/static/dist/assets/[^"]+\.js)"', home)[1]


def test_a_repeated_answer_is_the_first_in_each_encoding(server, script):
    counted = 'spider_requests_total{route="other",status="200"}'
    before = server.metric(counted)
    for encoding in ("gzip", "identity"):
        first, again = (httpx.get(script, headers={"Accept-Encoding": encoding}) for _ in range(2))
        assert again.headers.get("Content-Encoding", "identity") == encoding
        assert (again.headers, again.content) == (first.headers, first.content)
    assert server.metric(counted) == before + 4


def test_other_questions_about_a_remembered_file_get_their_own_answers(script):
    whole = httpx.get(script)
    assert httpx.get(script, headers={"If-None-Match": whole.headers["ETag"]}).status_code == 304
    assert httpx.get(script, headers={"Range": "bytes=0-9"}).status_code == 206
    assert httpx.post(script).status_code == 405


def asked_of_django(*requests, status=200):
    """How many of the requests, each a path and its headers, are not answered from memory."""
    asked = []

    async def application(scope, receive, send):
        asked.append(scope)
        await send({"type": "http.response.start", "status": status, "headers": []})
        await send({"type": "http.response.body", "body": b"x" * 1000})

    async def scene():
        transport = httpx.ASGITransport(files.RememberedFiles(application))
        async with httpx.AsyncClient(transport=transport, base_url="http://spider") as client:
            for path, headers in requests:
                assert len((await client.get(path, headers=headers)).content) == 1000

    asyncio.run(scene())
    return len(asked)


def test_only_files_that_were_found_are_remembered():
    assert asked_of_django(*[("/static/a.js", {})] * 3) == 1
    assert asked_of_django(*[("/static/a.js", {})] * 3, status=404) == 3
    assert asked_of_django(*[("/privacy", {})] * 3) == 3


def test_plain_http_does_not_get_the_answer_to_https():
    secure = "/static/a.js", {"X-Forwarded-Proto": "https"}
    assert asked_of_django(secure, ("/static/a.js", {}), secure) == 2


def test_the_memory_is_bounded(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 5000)
    many = [("/static/a.js", {"Accept-Encoding": f"odd-{n}"}) for n in range(10)]
    assert asked_of_django(*many, many[-1]) == 10
    assert asked_of_django(*many, many[0]) == 11

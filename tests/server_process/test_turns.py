import asyncio

import pytest

from spider_site.server import turns


async def burst(kinds):
    """Requests that end, or fail, when their future does. Those that have started are listed."""
    started = []

    async def application(scope, receive, send):
        started.append(asyncio.get_running_loop().create_future())
        await started[-1]

    gate = turns.Turns(application)
    tasks = [asyncio.create_task(gate({"type": kind}, None, None)) for kind in kinds]
    await settle()
    return started, tasks


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.mark.parametrize("ending", ["answer", "fault", "cancel"])
def test_a_request_starts_when_another_has_ended(monkeypatch, ending):
    monkeypatch.setattr(turns, "TURN_SECONDS", 600)

    async def scene():
        started, tasks = await burst(["http"] * 10)
        assert len(started) == turns.AT_ONCE
        if ending == "answer":
            started[0].set_result(None)
        elif ending == "fault":
            started[0].set_exception(ValueError())
        else:
            tasks[0].cancel()
        await asyncio.gather(tasks[0], return_exceptions=True)
        await settle()
        assert len(started) == turns.AT_ONCE + 1

    asyncio.run(scene())


def test_requests_that_wait_for_something_hold_nobody_up(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)

    async def scene():
        started, tasks = await burst(["http"] * 10)
        for _ in tasks:
            await settle()
        assert len(started) == 10

    asyncio.run(scene())


def test_sockets_take_no_turn(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 600)

    async def scene():
        started, _ = await burst(["http"] * 10 + ["websocket"] * 10)
        assert len(started) == turns.AT_ONCE + 10

    asyncio.run(scene())

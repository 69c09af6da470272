import asyncio
from itertools import count
from types import SimpleNamespace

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


@pytest.mark.parametrize(("share_of_a_core", "turns_each"), [(0, 1), (1, turns.MOST_TURNS)])
def test_a_slow_request_gives_way_at_once_if_the_process_is_idle_and_else_in_the_end(
    monkeypatch, share_of_a_core, turns_each
):
    wall, work = count(), count(step=share_of_a_core)
    clocks = SimpleNamespace(monotonic=wall.__next__, process_time=work.__next__)
    monkeypatch.setattr(turns, "time", clocks)
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)

    async def scene():
        started, _ = await burst(["http"] * 10)
        for _ in range(50):
            await settle()
        assert len(started) == 10
        assert next(wall) == 10 * turns_each * 2  # A turn reads the clock at each end.

    asyncio.run(scene())


def test_sockets_take_no_turn(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 600)

    async def scene():
        started, _ = await burst(["http"] * 10 + ["websocket"] * 10)
        assert len(started) == turns.AT_ONCE + 10

    asyncio.run(scene())

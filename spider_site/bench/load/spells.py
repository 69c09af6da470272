"""One spell of play, and the figures that it yields."""

import asyncio
import time
from collections.abc import Awaitable, Iterable
from statistics import median, quantiles
from typing import NamedTuple

from spider_site.bench.load.bots import Bot, Timings
from spider_site.bench.load.targets import Baseline

LIMIT_SECONDS = 600
LAST_NEWS_SECONDS = 0.3


class Spell(NamedTuple):
    moves: int
    seconds: float
    cpu: float
    storage_cpu: float
    timings: Timings

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    @property
    def ms_a_move(self) -> float:
        return 1000 * self.cpu / self.moves


async def spell(target: Baseline, bots: list[Bot], work: Iterable[Awaitable[None]]) -> Spell:
    timings = Timings()
    for bot in bots:
        bot.time_afresh(timings)
    storage_cpu, cpu, began = target.storage.cpu(), target.cpu(), time.perf_counter()
    async with asyncio.timeout(LIMIT_SECONDS):
        await asyncio.gather(*work)
    seconds = time.perf_counter() - began
    await asyncio.sleep(LAST_NEWS_SECONDS)
    used = target.cpu() - cpu, target.storage.cpu() - storage_cpu
    return Spell(len(timings.to_ack), seconds, *used, timings)


async def paced(target: Baseline, bots: list[Bot], seconds: float, every: float) -> Spell:
    return await spell(target, bots, (bot.play_for(seconds, every) for bot in bots))


def latency(*samples: list[float]) -> str:
    """p50 and p99 in milliseconds."""
    seconds = [value for sample in samples for value in sample]
    if len(seconds) < 2:
        return "none"
    return f"{1000 * median(seconds):,.1f} / {1000 * quantiles(seconds, n=100)[-1]:,.1f}"

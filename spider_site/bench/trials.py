"""The benchmark's four trials. Each gives the rows of a table, the heading first."""

import asyncio
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from statistics import median

from games import rules
from spider_site.bench import script
from spider_site.bench.bots import Bot, close_all, open_all
from spider_site.bench.load import Spell, latency, paced, spell
from spider_site.bench.targets import RACE_SIZE, Baseline, Spider, Storage

Table = list[list[str]]


@dataclass(frozen=True)
class Size:
    racers: int
    """Each moves once a second, when paced."""
    seconds: float
    rounds: int
    crowd: int
    batches: int


async def compare(storage: Storage, size: Size) -> Table:
    """The three servers take turns, so that a busy moment of the machine falls on all alike."""
    with ExitStack() as running:
        spider = Spider(storage)
        targets = [Baseline("echo", storage), Baseline("tutorial", storage), spider]
        bots, memory = {}, []
        for target in map(running.enter_context, targets):
            bots[target] = await target.seat(size.racers)
            memory.append(await _memory_a_socket(target, bots[target]))
        steady: list[list[Spell]] = [[] for _ in targets]
        flat_out: list[list[Spell]] = [[] for _ in targets]
        for spells, every in ((steady, 1), (flat_out, 0)):
            for _ in range(size.rounds):
                for target, own in zip(targets, spells, strict=True):
                    own.append(await paced(target, bots[target], size.seconds, every))
                    await _await_quiet(target)
        _check_stored(spider, bots[spider])
        for target in targets:
            await close_all(bots[target])

    def row(name: str, values: list[float], digits: int, against: int | None = None) -> list[str]:
        ratio = ""
        if against is not None and values[against] > 0:
            ratio = f"{values[-1] / values[against]:.2f} × {targets[against].name}"
        return [name, *(f"{value:,.{digits}f}" for value in values), ratio]

    def lag(name: str, kind: str, spells: list[list[Spell]]) -> list[str]:
        cells = (latency(*(getattr(s.timings, kind) for s in own)) for own in spells)
        return [f"{name}, p50 / p99 ms", *cells, ""]

    outside = [median(1000 * s.storage_cpu / s.moves for s in own) for own in steady]
    return [
        ["", *(target.name for target in targets), "spider's ratio"],
        row("paced: moves a second", [median(s.rate for s in own) for own in steady], 0),
        row("paced: CPU ms a move", [median(s.ms_a_move for s in own) for own in steady], 2, 0),
        *([row("paced: the same in PostgreSQL and Redis", outside, 2)] if storage.redis else []),
        lag("paced: move to ack", "to_ack", steady),
        lag("paced: move to rival", "to_rival", steady),
        row("flat out: moves a second", [median(s.rate for s in own) for own in flat_out], 0, 1),
        row("flat out: CPU ms a move", [median(s.ms_a_move for s in o) for o in flat_out], 2, 0),
        lag("flat out: move to ack", "to_ack", flat_out),
        lag("flat out: move to rival", "to_rival", flat_out),
        row("kB an idle socket", [each / 1000 for each in memory], 1, 0),
    ]


async def crowd(storage: Storage, size: Size) -> Table:
    with Spider(storage) as spider:
        bots = await spider.seat(size.crowd)
        await open_all(bots)
        run = await paced(spider, bots, 10 * size.seconds, every=2)
        stored, dropped = spider.stored(), sum(bot.dropped for bot in bots)
        figures = {
            "racers": f"{len(bots):,}",
            "moves": f"{run.moves:,}",
            "moves a second": f"{run.rate:,.0f}",
            "sockets dropped": str(dropped),
            "moves lost": str(sum(abs(bot.seq - stored.get(bot.game, 0)) for bot in bots)),
            "move to ack, p50 / p99 ms": latency(run.timings.to_ack),
            "move to rival, p50 / p99 ms": latency(run.timings.to_rival),
            "share of one core": f"{run.cpu / run.seconds:.0%}",
            "cores of PostgreSQL and Redis": f"{run.storage_cpu / run.seconds:.0%}",
            "memory, MB": f"{spider.memory() / 1e6:.0f}",
        }
        await close_all(bots)
    return [["", "spider"], *map(list, figures.items())]


async def soak(storage: Storage, size: Size) -> Table:
    """Batch after batch of races, each from its lobby to its last win."""
    table = [["races so far"], ["memory, MB"], ["open files"]]
    with Spider(storage) as spider:
        for batch in range(1, size.batches + 1):
            bots = await spider.seat(size.racers)
            await open_all(bots)
            await spell(spider, bots, (bot.play(script.win()) for bot in bots))
            _check_stored(spider, bots)
            await close_all(bots)
            await _await_quiet(spider)
            races = batch * size.racers // RACE_SIZE
            figures = races, round(spider.memory() / 1e6, 1), spider.process.num_fds()
            for row, figure in zip(table, figures, strict=True):
                row.append(str(figure))
    return table


async def length(storage: Storage, size: Size) -> Table:
    """In games all of which can still be undone."""
    table = [["CPU ms at action"], ["a move"], ["an undo"], ["a reconnect"]]
    with Spider(storage) as spider:
        bots = await spider.seat(max(RACE_SIZE, size.racers // 4))
        lines = {bot: script.shuttle() for bot in bots}
        for bot in bots:
            del bot.urls[1:]  # The race socket's cost has nothing to do with a game's length.
        await open_all(bots)
        for actions in (200, 2000):
            await spell(spider, bots, (b.play(islice(lines[b], actions - b.seq)) for b in bots))
            rejoined = await spell(spider, bots, [_reconnect(bots, size.rounds)])
            moves = await spell(spider, bots, (b.play(islice(lines[b], 200)) for b in bots))
            undos = await spell(spider, bots, (b.play([rules.Undo()] * 200) for b in bots))
            reconnect = 1000 * rejoined.cpu / (size.rounds * len(bots))
            table[0].append(f"{actions:,}")
            costs = moves.ms_a_move, undos.ms_a_move, reconnect
            for row, ms in zip(table[1:], costs, strict=True):
                row.append(f"{ms:.2f}")
        _check_stored(spider, bots)
        await close_all(bots)
    return table


async def _reconnect(bots: list[Bot], times: int) -> None:
    for _ in range(times):
        await close_all(bots)
        await open_all(bots)


async def _memory_a_socket(target: Baseline, first: list[Bot]) -> float:
    """Opens the first bots' sockets, and weighs twice as many again."""
    more = await target.seat(2 * len(first))
    await open_all(first)
    await _await_quiet(target)
    before = target.memory()
    await open_all(more)
    await _await_quiet(target)
    grown = target.memory() - before
    await close_all(more)
    return grown / sum(len(bot.urls) for bot in more)


async def _await_quiet(target: Baseline) -> None:
    """Until it has worked off its backlog, which would otherwise slow the next server's turn."""
    for _ in range(60):
        cpu = target.cpu()
        await asyncio.sleep(0.5)
        if target.cpu() - cpu < 0.1:
            return


def _check_stored(spider: Spider, bots: list[Bot]) -> None:
    stored = spider.stored()
    if any(stored.get(bot.game, 0) != bot.seq for bot in bots):
        raise RuntimeError("The actions that are stored are not those that were acked.")

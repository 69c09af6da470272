"""Keeps `Game.online_until` in the future for the racers whose sockets are open here.

It is a lease, so the racers of a process that dies go offline by themselves.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from django.db import Error, transaction
from django.utils import timezone

from games.broadcast import hub
from games.models import Game
from games.sockets.threads import in_thread

RENEW_SECONDS = 10
LEASE = timedelta(seconds=25)
GATHER_SECONDS = 0.2


class Presence:
    def __init__(self) -> None:
        self._sockets: Counter[str] = Counter()
        self._changed: dict[str, str] = {}
        self._wanted: asyncio.Event | None = None

    def count(self, game_id: str, race: str, change: int) -> None:
        """One socket of the game has opened (+1) or closed (-1)."""
        self._sockets[game_id] += change
        if not self._sockets[game_id]:
            del self._sockets[game_id]
        self._changed[game_id] = race
        if self._wanted is None:
            self._wanted = asyncio.Event()
            hub.spawn(self._keep(self._wanted))
        self._wanted.set()

    async def _keep(self, wanted: asyncio.Event) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + RENEW_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await wanted.wait()
            await asyncio.sleep(GATHER_SECONDS)
            wanted.clear()
            changed, self._changed = self._changed, {}
            here = [game for game in changed if game in self._sockets]
            if loop.time() >= due:
                due, here = loop.time() + RENEW_SECONDS, list(self._sockets)
            with suppress(Error):
                busy = await in_thread(_store, here, [g for g in changed if g not in self._sockets])
                for game in busy & changed.keys():
                    self.count(game, changed[game], 0)
            for race in set(changed.values()):
                hub.publish(f"race:{race}")


def _store(here: list[str], gone: list[str]) -> set[str]:
    """Returns the games that it skipped because they were locked.

    Waiting for one row while holding others would deadlock with a race's start or end.
    """
    if not here and not gone:
        return set()
    now, games = timezone.now(), Game.objects.values_list("pk", flat=True)
    with transaction.atomic():
        unlocked = games.select_for_update(skip_locked=True, no_key=True)
        mine = set(unlocked.filter(pk__in=here + gone))
        for ids, until in ((here, now + LEASE), (gone, now)):
            Game.objects.filter(pk__in=mine.intersection(ids)).update(online_until=until)
    return set(games.filter(pk__in={*here, *gone} - mine))


presence = Presence()

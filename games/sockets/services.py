"""The one owner of all that runs in the background of a serving process."""

from games.jobs.loop import Loop
from games.play.journal import journal
from games.runtime.hub import hub
from games.sockets.base import recheck_sessions
from games.sockets.presence import presence
from games.sockets.watch import watches


class Services:
    def __init__(self) -> None:
        self._jobs: Loop | None = None

    def start(self) -> None:
        """From the event loop. A second call does nothing."""
        if self._jobs:
            return
        hub.start()
        journal.start()
        for work in (presence.keep, watches.read_stale, watches.sweep, recheck_sessions):
            hub.spawn(work())
        self._jobs = Loop()
        self._jobs.start()

    async def stop(self) -> None:
        if self._jobs:
            self._jobs.stop()
        await hub.settle()


services = Services()

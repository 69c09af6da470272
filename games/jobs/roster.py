"""Who consumes which event, and what is done how often."""

from games.deals import days
from games.jobs import cleanup, clock, loop
from games.leaderboards import standings
from games.modes.races import advancing
from games.players import identity
from games.runtime.events import Happened, subscribe


def enlist() -> None:
    subscribe(Happened.GAME_FINISHED, "boards", standings.on_game_finished)
    subscribe(Happened.GAME_FINISHED, "race", advancing.on_game_finished)
    subscribe(Happened.BOARDS_OUTDATED, "rebuild boards", standings.on_boards_outdated)
    subscribe(Happened.GUEST_MERGED, "merge", identity.on_guest_merged)
    subscribe(Happened.PLAYER_ERASED, "erase", identity.on_player_erased)
    loop.every_tick("races", advancing.advance_due)
    loop.every_tick("clock", clock.Watch().look)
    loop.periodic("clean up", 60, cleanup.run, slow=True)
    loop.periodic("time zone", 60, days.follow_time_zone)

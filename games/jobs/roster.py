"""Who consumes which event, and what is done how often."""

from games.coaching import analyses
from games.deals import days, stock
from games.jobs import cleanup, loop
from games.leaderboards import ratings, standings
from games.modes import challenges, trials
from games.modes.league import lobbies, nights, seasons
from games.modes.races import advancing
from games.players import groups, identity, visits
from games.players.inbox import push
from games.runtime.events import Happened, subscribe


def enlist() -> None:
    subscribe(Happened.GAME_FINISHED, "boards", standings.on_game_finished)
    subscribe(Happened.GAME_FINISHED, "race", advancing.on_game_finished)
    subscribe(Happened.GAME_FINISHED, "stock", stock.on_game_finished)
    subscribe(Happened.GAME_FINISHED, "challenges", challenges.on_game_finished)
    subscribe(Happened.RACE_FINISHED, "ratings", ratings.settle)
    subscribe(Happened.GAME_FINISHED, "groups", groups.on_game_finished)
    subscribe(Happened.LOBBY_OPENED, "call members", lobbies.on_lobby_opened)
    subscribe(Happened.RACE_FINISHED, "season", seasons.on_race_finished)
    subscribe(Happened.RACE_RULED_ON, "ratings", ratings.settle)
    subscribe(Happened.RATINGS_OUTDATED, "settle ratings", ratings.on_ratings_outdated)
    subscribe(Happened.BOARDS_OUTDATED, "rebuild boards", standings.on_boards_outdated)
    subscribe(Happened.GUEST_MERGED, "merge", identity.on_guest_merged)
    subscribe(Happened.PLAYER_ERASED, "erase", identity.on_player_erased)
    loop.every_tick("races", advancing.advance_due)
    loop.every_tick("race nights", nights.run_due)
    loop.periodic("seasons", 10, seasons.close_due)
    loop.periodic("visits", 30, visits.drop_expired)
    loop.periodic("orphans of groups", 3600, groups.drop_orphans)
    loop.every_tick("push", push.start_senders)
    loop.every_tick("analyses", analyses.advance_due, eager=True)
    loop.periodic("clean up", 60, cleanup.run, slow=True)
    loop.periodic("trials", 30, trials.give_up_untouched)
    loop.periodic("stock", 60, stock.open_expired, slow=True)
    loop.periodic("time zone", 60, days.follow_time_zone)

"""Playing the deal of a finished game against its recorded progress."""

from datetime import date

from accounts.models import Player
from games.deals import days, secrecy, stock
from games.models import Game
from games.modes import daily
from games.play import lookup


def is_todays(game: Game) -> bool:
    return game.daily is not None and game.daily.day == days.today()


def accept(player: Player, ghost_id: str, day: date | None = None) -> Game:
    """`day` is as for `daily.attempt`, where the player expects a ranked attempt."""
    ghost = lookup.finished(ghost_id)
    if is_todays(ghost) or (day and ghost.daily and day == ghost.daily.day):
        game = daily.attempt(player, ghost.deal.suits, day)
        Game.objects.filter(pk=game.pk, outcome=Game.Outcome.OPEN).update(ghost=ghost)
        return game
    stock.withdraw(ghost.deal, player.pk)
    secrecy.refuse_secret(ghost.deal)
    waiting = player.games.filter(ghost=ghost, outcome=Game.Outcome.OPEN).first()
    return waiting or player.games.create(
        kind=Game.Kind.CHALLENGE,
        deal=ghost.deal,
        daily=ghost.daily,
        ghost=ghost,
        goal=ghost.goal,
        allow_undo=ghost.allow_undo,
    )

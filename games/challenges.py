"""Playing the deal of a finished game against its recorded progress."""

from django.utils import timezone

from accounts.models import Player
from games import daily, play, secrecy
from games.models import Game


def is_todays(game: Game) -> bool:
    return game.daily is not None and game.daily.day == timezone.localdate()


def accept(player: Player, ghost_id: str) -> Game:
    ghost = play.finished(ghost_id)
    if is_todays(ghost):
        game = daily.attempt(player, ghost.deal.suits)
        Game.objects.filter(pk=game.pk, outcome=Game.Outcome.OPEN).update(ghost=ghost)
        return game
    secrecy.require_open(ghost.deal)
    waiting = player.games.filter(ghost=ghost, outcome=Game.Outcome.OPEN).first()
    return waiting or Game.objects.create(
        player=player, deal=ghost.deal, daily=ghost.daily, ghost=ghost, allow_undo=ghost.allow_undo
    )

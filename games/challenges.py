"""Playing the deal of a finished game against its recorded progress."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refused
from games import daily, play, secrecy
from games.models import Game


def find(game_id: str) -> Game:
    game = play.find(game_id)
    if not game.finished:
        raise Refused("not_finished", _("This game is not finished yet."), 409)
    return game


def is_todays(game: Game) -> bool:
    return game.daily is not None and game.daily.day == timezone.localdate()


def accept(player: Player, ghost_id: str) -> Game:
    ghost = find(ghost_id)
    if is_todays(ghost):
        game = daily.attempt(player, ghost.deal.suits)
        Game.objects.filter(pk=game.pk, outcome=Game.Outcome.OPEN).update(ghost=ghost)
        return game
    if secrecy.guarded(ghost.deal, timezone.now()):
        raise daily.still_open()
    waiting = player.games.filter(ghost=ghost, outcome=Game.Outcome.OPEN).first()
    return waiting or Game.objects.create(
        player=player, deal=ghost.deal, daily=ghost.daily, ghost=ghost, allow_undo=ghost.allow_undo
    )

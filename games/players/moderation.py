"""What a moderator can do."""

from django.db import transaction

from accounts.models import Player
from games.leaderboards import standings
from games.models import Game
from games.play import digest
from games.players import identity


@transaction.atomic
def rule_on(game: Game, verdict: Game.Verdict) -> bool:
    """Releases or voids a daily win. False for any other game, and for a late win."""
    wins = Game.objects.filter(pk=game.pk, ranked=True, outcome=Game.Outcome.WON)
    if not game.daily or not wins.exclude(verdict=Game.Verdict.LATE).update(verdict=verdict):
        return False
    standings.refresh(game.player_id, game.daily)
    digest.outdate(game.player_id)
    return True


@transaction.atomic
def set_banned(player: Player, banned: bool) -> None:
    Player.objects.filter(pk=player.pk).update(banned=banned)
    standings.rebuild(player.pk)
    if banned:
        identity.close_sockets(player.pk)

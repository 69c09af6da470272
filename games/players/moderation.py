"""What a moderator can do."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.leaderboards import ratings, standings
from games.models import Game
from games.play import digest
from games.play.terms import terms
from games.players import groups, identity
from games.runtime import notify


@transaction.atomic
def rule_on(game: Game, verdict: Game.Verdict) -> bool:
    """Releases or voids a win that is under the pace check. False for any other, or a late one."""
    if not terms(game, timezone.now()).paced:
        return False
    standings.take_turn()
    wins = Game.objects.filter(pk=game.pk, outcome=Game.Outcome.WON)
    changed = wins.exclude(verdict=verdict).exists()
    if not wins.exclude(verdict=Game.Verdict.LATE).update(verdict=verdict):
        return False
    if changed:
        _tell(game, verdict)
    standings.follow(game)
    ratings.settle_game(game.pk)
    digest.outdate(game.player_id)
    groups.announce(game.player)
    return True


def _tell(game: Game, verdict: Game.Verdict) -> None:
    """In place of any earlier ruling, which is no longer true."""
    kind = notify.Kind.RESULT_DECIDED
    game.player.inbox.filter(kind=kind, key=game.pk).delete()
    notify.send(kind, [game.player_id], key=game.pk, game=game, outcome=verdict)


@transaction.atomic
def set_banned(player: Player, banned: bool) -> None:
    if not Player.objects.filter(pk=player.pk).exclude(banned=banned).update(banned=banned):
        return
    standings.rebuild(player.pk)
    ratings.settle_all(player.pk)
    ratings.announce(player)
    groups.announce(player)
    if banned:
        standings.drop(player.standings.filter(board__in=standings.ALL_TIME))
        identity.close_sockets(player.pk)

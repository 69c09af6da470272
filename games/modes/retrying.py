"""“Play from here”: an unranked game that starts at a frame of a finished one."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refused
from games import rules
from games.deals import secrecy, stock
from games.models import ActionRow, Game
from games.play import loading, replays
from games.play.sitting import Row, beginning


def start(player: Player, game: Game, frame: int) -> Game:
    """It begins with the plays that led there, so they can be undone. Asking twice makes one."""
    stock.withdraw(game.deal, player.pk)
    secrecy.refuse_secret(game.deal)
    fields = {
        "player": player,
        "deal": game.deal,
        "kind": Game.Kind.PLAYED_ON,
        "goal": game.goal,
        "assisted": True,
    }
    retry = Game(**fields)
    history, rows = beginning(retry), []
    for seq, (play, at_ms) in enumerate(_way_to(game, frame), start=1):
        history = history.after(play)
        rows.append(Row.of(retry.pk, seq, play, at_ms, history))
    if history.over:
        raise Refused("nothing_to_play_on", _("The game is already won at this point."), 409)
    opening = [(row.text, row.at_ms) for row in rows]
    begun = Game.objects.filter(**fields, outcome=Game.Outcome.OPEN).alias(n=Count("actions"))
    for same in begun.filter(n=len(rows))[:5]:
        if loading.stored_actions(same.pk) == opening:
            return same
    retry.started_at = timezone.now() - timedelta(milliseconds=rows[-1].at_ms if rows else 0)
    with transaction.atomic():
        retry.save(force_insert=True)
        ActionRow.objects.bulk_create(ActionRow(**row._asdict()) for row in rows)
    return retry


def _way_to(game: Game, frame: int) -> list[replays.Timed]:
    """The plays up to that frame, less those that were undone."""
    actions = replays.actions(game)
    if frame > len(actions):
        message = _("The last frame of this replay is %(last)d.") % {"last": len(actions)}
        raise Refused("bad_request", message)
    way: list[replays.Timed] = []
    for action, at_ms in actions[:frame]:
        if isinstance(action, rules.Undo):
            way.pop()
        elif isinstance(action, rules.Restart):
            way.clear()
        elif not isinstance(action, rules.Resign):
            way.append((action, at_ms))
    return way

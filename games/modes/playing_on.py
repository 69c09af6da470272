"""Going on, unranked, from where a game stopped: after a cut-off, or from a sprint to all eight."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusals import Refused
from games import rules
from games.models import ActionRow, Game
from games.play import loading
from games.play.sitting import Row, beginning

_CUT_OFF = (Game.Ending.TIMEOUT, Game.Ending.LEFT)


def next_goal(game: Game) -> int | None:
    """The goal that the game can be played on to, if it can."""
    if game.won and game.goal < rules.ALL_RUNS:
        return rules.ALL_RUNS
    return game.goal if game.ending in _CUT_OFF else None


@transaction.atomic
def start(game: Game) -> Game:
    """A new game that begins with this one's actions, so that this one's result stands."""
    goal = next_goal(game)
    if goal is None:
        message = _("Only a sprint that was won, or a game that was cut off, can be played on.")
        raise Refused("nothing_to_play_on", message, 409)
    Game.objects.select_for_update(no_key=True).get(pk=game.pk)
    fields = {"player": game.player, "deal": game.deal, "kind": Game.Kind.PLAYED_ON, "goal": goal}
    played = loading.stored_actions(game.pk)
    for begun in Game.objects.filter(**fields, outcome=Game.Outcome.OPEN):
        if loading.stored_actions(begun.pk)[: len(played)] == played:  # Not a “play from here”.
            return begun
    sequel = Game(
        **fields, allow_undo=game.allow_undo, assisted=game.assisted, offline=game.offline
    )
    history, rows = beginning(sequel), []
    for seq, (text, at_ms) in enumerate(played, start=1):
        history = history.after(action := rules.action_from_text(text))
        rows.append(Row.of(sequel.pk, seq, action, at_ms, history))
    if history.over:  # With no undo, the sprint's last move may have left no other.
        raise Refused("nothing_to_play_on", _("No move is left in this game."), 409)
    sequel.started_at = timezone.now() - timedelta(milliseconds=rows[-1].at_ms if rows else 0)
    sequel.save(force_insert=True)
    ActionRow.objects.bulk_create(ActionRow(**row._asdict()) for row in rows)
    return sequel

"""What a moderator can do, and the audit of ranked results."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from games import identity, play, rules, standings
from games.models import Game
from games.play import Row


@transaction.atomic
def rule_on(game: Game, verdict: Game.Verdict) -> bool:
    """Releases or voids a daily win. False for any other game, and for a late win."""
    wins = Game.objects.filter(pk=game.pk, ranked=True, outcome=Game.Outcome.WON)
    if not game.daily or not wins.exclude(verdict=Game.Verdict.LATE).update(verdict=verdict):
        return False
    standings.refresh(game.player_id, game.daily)
    return True


@transaction.atomic
def set_banned(player: Player, banned: bool) -> None:
    Player.objects.filter(pk=player.pk).update(banned=banned)
    standings.rebuild(player.pk)
    if banned:
        identity.close_sockets(player.pk)


def ranked_results() -> QuerySet[Game]:
    games = Game.objects.filter(Q(ranked=True) | Q(race__isnull=False))
    return games.exclude(outcome=Game.Outcome.OPEN).select_related("deal", "daily", "race")


def faults(game: Game) -> Iterator[str]:
    """Replays a finished game from its cards and log, and names all that does not agree."""
    owner = game.daily or game.race
    if owner and owner.deal_id != game.deal_id:
        yield "it is not the deal of its daily or race"
    if sorted(game.deal.cards.split()) != sorted(rules.pack(game.deal.suits)):
        yield "its cards are not a whole pack"
        return
    history, at_ms = play.beginning(game), 0
    rows = game.actions.order_by("seq").values_list(*Row._fields)
    for seq, row in enumerate(map(Row._make, rows), start=1):
        try:
            action = rules.action_from_text(row.text)
            history = history.after(action)
        except (ValueError, rules.Illegal):
            yield f"action {seq}, {row.text}, is illegal"
            return
        if row != Row.of(game.id, seq, action, max(at_ms, row.at_ms), history):
            yield f"action {seq} has the wrong number, time or totals"
        at_ms = row.at_ms
    if game.race and not history.over:
        history, at_ms = history._replace(status="lost"), game.race.minutes * 60_000
    replayed = {
        "outcome": history.status,
        "elapsed_ms": at_ms,
        "moves": history.moves,
        "undos": history.undos,
        "restarts": history.restarts,
    }
    for name, value in replayed.items():
        if getattr(game, name) != value:
            yield f"{name} is stored as {getattr(game, name)}, but the log gives {value}"
    late = game.daily and game.finished_at and game.finished_at > game.daily.closes_at
    if late and game.ranked and game.won and game.verdict != Game.Verdict.LATE:
        yield "it was won after its day closed"

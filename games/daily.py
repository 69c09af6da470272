"""Today's ranked attempt, past dailies, and streaks."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refused
from games import pool, secrecy, standings
from games.models import Daily, Game


def attempt(player: Player, suits: int) -> Game:
    """The player's one ranked game of today's deal."""
    daily = Daily.objects.filter(day=timezone.localdate(), suits=suits).first()
    if daily is None:
        raise pool.preparing()
    game, _created = Game.objects.get_or_create(
        player=player, daily=daily, ranked=True, defaults={"deal_id": daily.deal_id}
    )
    return game


def play_past(player: Player, suits: int, day: date) -> Game:
    """An unranked game of a daily whose day has closed."""
    refuse_future(day)
    if day > Daily.last_closed(timezone.now()):
        raise secrecy.still_open()
    daily = Daily.objects.filter(day=day, suits=suits).first()
    if daily is None:
        raise Refused("not_found", _("There was no daily deal on that day."), 404)
    return Game.objects.create(player=player, deal_id=daily.deal_id, daily=daily)


def refuse_future(day: date) -> None:
    if day > timezone.localdate():
        raise Refused("future_date", _("That day has not come yet. Days are counted in UTC."))


def streak(player_id: int) -> int:
    """Days in a row with a daily won, up to today; or to yesterday, while today is still to win."""
    won = set(standings.counted_wins(player_id).values_list("daily__day", flat=True))
    day = timezone.localdate()
    if day not in won:
        day -= timedelta(days=1)
    length = 0
    while day - timedelta(days=length) in won:
        length += 1
    return length

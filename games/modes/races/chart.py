"""Everyone's progress through a race that has ended."""

from collections import defaultdict
from typing import Any

from django.utils import timezone

from games.models import ActionRow
from games.modes.races import lobby, pacer, reading
from games.play import replays
from games.wire import Point, RaceChart, Track


def chart(code: str) -> RaceChart:
    race_state = reading.find(code)
    race = race_state.race
    if race.ended_at is None:
        raise lobby.not_ended()
    points: dict[str, list[Any]] = defaultdict(list)
    rows = ActionRow.objects.filter(game__race=race).order_by("game", "seq")
    for row in rows.values("game", *Point.__annotations__):
        points[row.pop("game")].append(row)
    games = race.games.select_related("player").prefetch_related("deal").order_by("created_at")
    tracks = [replays.track_of(game, points[game.pk]) for game in games]
    if bot := race_state.pacer(timezone.now()):
        tracks.append(
            Track(
                id=bot.id,
                name=bot.name,
                bot=True,
                status="won" if bot.last.status == "won" else "lost",
                assisted=False,
                points=list(pacer.points(race)[: bot.last.moves + 1]),
            )
        )
    return {"tracks": tracks}

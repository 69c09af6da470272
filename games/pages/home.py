"""The front door. All but the visitor's own games is drawn once, for everyone who looks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.modes import daily
from games.pages import attempts, home_dailies, home_own, home_people, home_ways
from games.runtime import events, shared, topics
from games.web import today

UNFINISHED = 30
"""The history page has any more."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), today.read()
    events.await_own(player)
    groups = home_people.groups_of(player)
    record = [topics.record(player.pk)] if player else []
    stamps = shared.stamps(*home_dailies.TOPICS, *home_people.topics_of(groups), *record)
    made = attempts.on([now.day - daily.DAY, now.day], player)
    unfinished = home_own.unfinished(player, UNFINISHED + 1) if player else []
    in_sight = [game for n, game in enumerate(unfinished) if n == 0 or game.race_id]
    context = {
        "today": now,
        "dailies": home_dailies.draw(now.day, player, made, stamps),
        "streak": home_own.streak(player, now.day, made, stamps) if player else 0,
        "unfinished": in_sight,
        "folded": [game for game in unfinished[:UNFINISHED] if game not in in_sight],
        "more_unfinished": len(unfinished) > UNFINISHED,
        "ways": home_ways.draw(player),
        "racing": home_people.racing(groups),
        "friends": home_people.friends(groups, now.day, stamps),
    }
    return render(request, "games/home.html", context)


@require_safe
def racing(request: HttpRequest) -> HttpResponse:
    """What an open home page asks for every few seconds."""
    groups = home_people.groups_of(current_player(request))
    return HttpResponse(home_people.racing(groups), headers={"Cache-Control": "no-store"})

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games import rules
from games.deals import days
from games.leaderboards import reading
from games.leaderboards.boards import Board
from games.modes import daily
from games.players import profiles
from games.runtime import events


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, today = current_player(request), days.today()
    events.await_own(player)
    attempts = {}
    if player:
        games = player.games.filter(ranked=True, daily__day=today).select_related("deal")
        attempts = {game.deal.suits: game for game in games}
    dailies = [
        {
            "suits": suits,
            "game": attempts.get(suits),
            "table": reading.read(Board(suits, "day", today), player, top=3),
        }
        for suits in rules.SUIT_COUNTS
    ]
    context = {
        "today": today,
        "dailies": dailies,
        "time_limits": (3, 5, 10, 15, 30, 60),
        "streak": daily.streak(player.pk) if player else 0,
        "unfinished": profiles.unfinished(player).first() if player else None,
    }
    return render(request, "games/home.html", context)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games import daily, leaderboards, practice, rules
from games.boards import Board


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, today = current_player(request), timezone.localdate()
    attempts = {}
    if player:
        games = player.games.filter(ranked=True, daily__day=today).select_related("deal")
        attempts = {game.deal.suits: game for game in games}
    dailies = [
        {
            "suits": suits,
            "game": attempts.get(suits),
            "table": leaderboards.read(Board(suits, "day", today), player, top=3),
        }
        for suits in rules.SUIT_COUNTS
    ]
    context = {
        "today": today,
        "dailies": dailies,
        "time_limits": (3, 5, 10, 15, 30, 60),
        "streak": daily.streak(player.pk) if player else 0,
        "unfinished": practice.unfinished(player) if player else None,
    }
    return render(request, "games/home.html", context)

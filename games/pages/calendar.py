from calendar import Calendar
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.deals import days
from games.models import Daily, Game
from games.models.game import COUNTED_WIN
from games.web.query import read_day, read_suits


@require_safe
def month(request: HttpRequest) -> HttpResponse:
    suits = read_suits(request.GET.get("suits", "1"))
    first = read_day(request.GET.get("date")).replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    today, last_closed = days.today(), Daily.last_closed(timezone.now())
    dailies = Daily.objects.filter(suits=suits, day__lte=today)
    this_month = dailies.filter(day__gte=first, day__lt=following)
    dealt = set(this_month.values_list("day", flat=True))
    wins = Game.objects.filter(COUNTED_WIN, player=current_player(request), daily__in=this_month)
    won = set(wins.values_list("daily__day", flat=True))
    weeks = [
        [
            {
                "date": day,
                "shown": day.month == first.month,
                "today": day == today,
                "open": day in dealt and day <= last_closed,
                "won": day in won,
            }
            for day in week
        ]
        for week in Calendar().monthdatescalendar(first.year, first.month)
    ]
    context = {
        "suits": suits,
        "first": first,
        "weeks": weeks,
        "earlier": first - timedelta(days=1) if dailies.filter(day__lt=first).exists() else None,
        "later": following if following <= today else None,
    }
    return render(request, "games/calendar.html", context)

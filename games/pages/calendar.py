from calendar import Calendar
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.deals import days
from games.models import Daily, Game
from games.models.daily import TIME_TO_FINISH
from games.models.game import COUNTED_WIN
from games.web import today
from games.web.query import read_day, read_suits


@require_safe
def month(request: HttpRequest) -> HttpResponse:
    suits = read_suits(request.GET.get("suits", "1"))
    first = read_day(request.GET.get("date")).replace(day=1)
    following = (first + timedelta(days=31)).replace(day=1)
    now = today.read()
    dailies = Daily.objects.filter(suits=suits, day__lte=now.day)
    this_month = dailies.filter(day__gte=first, day__lt=following)
    dealt = set(this_month.values_list("day", flat=True))
    own = Game.objects.filter(player=current_player(request), deal__in=this_month.values("deal"))
    won = set(own.filter(COUNTED_WIN).values_list("daily__day", flat=True))
    closing = next((day for day in dealt if now.last_closed < day < now.day), None)
    weeks = [
        [
            {
                "date": day,
                "shown": day.month == first.month,
                "today": day == now.day,
                "open": day in dealt and day <= now.last_closed,
                "won": day in won,
            }
            for day in week
        ]
        for week in Calendar().monthdatescalendar(first.year, first.month)
    ]
    context = {
        "today": now,
        "opens_at": days.end_of(closing) + TIME_TO_FINISH if closing else None,
        "suits": suits,
        "first": first,
        "weeks": weeks,
        "earlier": first - timedelta(days=1) if dailies.filter(day__lt=first).exists() else None,
        "later": following if following <= now.day else None,
    }
    return render(request, "games/calendar.html", context)

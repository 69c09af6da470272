from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import current_player
from games.deals import days
from games.leaderboards import reading
from games.leaderboards.boards import ORDERS, PERIODS, Board
from games.models import Daily
from games.pages import plots
from games.runtime import events
from games.web.query import choice, read_day, read_suits


def shown(board: Board, viewer: Player | None, field: reading.Field) -> dict[str, Any]:
    """What `parts/board.html` needs."""
    table = reading.read(board, viewer, field)
    listed = table.own is None or any(r.row.pk == table.own.row.pk for r in table.top)
    return {
        "board": board,
        "table": table,
        "rows": table.top if listed else [*table.top, table.own],
        "last_closed": Daily.last_closed(timezone.now()),
    }


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    viewer, today = current_player(request), days.today()
    events.await_own(viewer)
    board = Board(
        read_suits(request.GET.get("suits", "1")),
        choice(request, "period", PERIODS),
        read_day(request.GET.get("date")),
        choice(request, "order", ORDERS),
    )
    groups = {group.code: group for group in viewer.groups.all()} if viewer else {}
    who = choice(request, "who", ["everyone", "registered", *groups])
    field: reading.Field = groups.get(who) or ("registered" if who == "registered" else "everyone")
    step = timedelta(days=7 if board.period == "week" else 1)
    monday = board.day - timedelta(days=board.day.weekday())
    latest = today - (monday if board.period == "week" else board.day) < step
    results = shown(board, viewer, field)
    context = {
        "results": results,
        "board": board,
        "periods": {"day": _("Day"), "week": _("Week"), "all": _("All time")},
        "orders": {
            "time": _("Fastest"),
            "moves": _("Fewest moves"),
            "pure": _("Pure"),
            "assisted": _("With hints"),
        },
        "fields": {"everyone": _("Everyone"), "registered": _("Registered"), **groups},
        "who": who,
        "monday": monday,
        "earlier": board.day - step,
        "later": None if latest else min(board.day + step, today),
        "boot": {"live": board.suits if latest or board.period == "all" else None},
    }
    if board.period == "day":
        own = results["table"].own
        bars = reading.histogram(board, field)
        context["histogram"] = plots.histogram(bars, own.row.elapsed_ms if own else None)
    return render(request, "games/leaderboard.html", context)

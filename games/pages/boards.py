from datetime import timedelta
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Group, Player
from accounts.visitors import current_player
from games.deals import days
from games.models.daily import TIME_TO_FINISH
from games.pages import attempts
from games.runtime import events
from games.web import tables, today
from games.web.live import LiveBoard
from games.web.query import read_suits


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    viewer, now = current_player(request), today.read()
    events.await_own(viewer)
    groups = {group.code: group for group in viewer.groups.all()} if viewer else {}
    live = LiveBoard.asked(read_suits(request.GET.get("suits", "1")), request.GET, groups)
    sheet, histogram, _html = live.drawn()
    board, own = sheet.board, sheet.snapshot.own(viewer)
    who = live.field.code if isinstance(live.field, Group) else live.field
    step = timedelta(days=7 if board.period == "week" else 1)
    monday = board.day - timedelta(days=board.day.weekday())
    last_day = monday + timedelta(days=6) if board.period == "week" else board.day
    still_open = board.period == "all" or last_day > now.last_closed
    query = urlencode({"period": board.period, "order": board.order, "who": who, "date": board.day})
    context: dict[str, object] = {
        "today": now,
        "board": board,
        "table": sheet.html(own),
        "histogram": histogram,
        "own": own,
        "place": tables.place(own.rank, sheet.snapshot.total) if own else "",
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
        "later": min(board.day + step, now.day) if last_day < now.day else None,
        "boot": {
            "live": socket_for(viewer, f"boards/{board.suits}?{query}") if still_open else None
        },
    }
    if board.period == "day" and still_open:
        ends_at = now.ends_at if board.day == now.day else days.end_of(board.day)
        context["closes_at"] = ends_at + TIME_TO_FINISH
    if own is None:
        made = attempts.on({board.day, now.day}, viewer)
        attempt = made[board.day, board.suits]
        context["game"] = made[now.day, board.suits].game
        context["why"] = attempt.why_unlisted(board.order)
        context["won"] = attempt.game and attempt.game.won
    return render(request, "games/leaderboard.html", context)


def socket_for(viewer: Player | None, path: str) -> str | None:
    """A banned player's socket would be refused."""
    return None if viewer and viewer.banned else f"/ws/{path}"

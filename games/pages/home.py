from datetime import date
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games import rules
from games.leaderboards import sharing
from games.leaderboards.boards import Board
from games.modes import daily
from games.pages import attempts
from games.players import profiles
from games.runtime import events, shared, topics
from games.web import formats, tables, today

LEADERS = 3
IN_SIGHT, UNFINISHED = 3, 30
"""Unfinished games: those that are not folded away, and all. The history page has any more."""


class Podium(NamedTuple):
    suits: int
    snapshot: sharing.Snapshot
    before_playing: SafeString
    after_playing: SafeString


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, now = current_player(request), today.read()
    events.await_own(player)
    made, dailies = attempts.on([now.day], player), []
    for podium in _podiums(now.day):
        attempt = made[now.day, podium.suits]
        why = attempt.why_unlisted()
        own = podium.snapshot.own(player) if attempt.game and attempt.game.won and not why else None
        played = attempt.displaced_win or (attempt.game and attempt.game.finished)
        leaders = podium.after_playing if played else podium.before_playing
        dailies.append((podium.suits, attempt.game, own, why, leaders))
    unfinished = list(profiles.unfinished(player)[: UNFINISHED + 1]) if player else []
    in_sight = [game for n, game in enumerate(unfinished) if n < IN_SIGHT or game.race_id]
    context = {
        "today": now,
        "dailies": dailies,
        "streak": daily.streak(player.pk) if player else 0,
        "unfinished": in_sight,
        "folded": [game for game in unfinished[:UNFINISHED] if game not in in_sight],
        "more_unfinished": len(unfinished) > UNFINISHED,
    }
    return render(request, "games/home.html", context)


def _podiums(day: date) -> list[Podium]:
    stamps = shared.stamps(*map(topics.board, rules.SUIT_COUNTS))
    return shared.once(
        ("podiums", day, get_language()),
        sharing.edition(stamps, *stamps),
        lambda: [_podium(Board(suits, "day", day), stamps) for suits in rules.SUIT_COUNTS],
    )


def _podium(board: Board, stamps: sharing.Stamps) -> Podium:
    snapshot, assisted = sharing.snapshot(tables.listing(board), stamps), 0
    if not snapshot.top:
        assisted = sharing.snapshot(tables.listing(board._replace(order="assisted")), stamps).total
    top = snapshot.top[:LEADERS]
    decimals = formats.decimals_to_tell([row.elapsed_ms for _, row in top])
    context: dict[str, object] = {
        "suits": board.suits,
        "top": [(rank, row, formats.clock(row.elapsed_ms, decimals)) for rank, row in top],
        "total": snapshot.total,
        "assisted": assisted,
    }
    before = tables.fragment("podium", context | {"ghost": top[0].row.game_id if top else None})
    after = tables.fragment("podium", context | {"played": True})
    return Podium(board.suits, snapshot, before, after)

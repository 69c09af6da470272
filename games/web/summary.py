"""What the play page needs to know about a game besides its cards."""

from typing import Any, cast

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games import rules
from games.leaderboards import reading
from games.leaderboards.boards import Board
from games.models import Game
from games.modes import daily
from games.play.terms import terms
from games.runtime import events
from games.web import formats, links
from games.wire import GameInfo, Result


def describe(game: Game, origin: str) -> GameInfo:
    agreed = terms(game, timezone.now())
    return {
        "id": game.id,
        # The three that programs were promised. `title` tells all kinds apart.
        "kind": "race" if game.kind == Game.Kind.RACE else "daily" if game.daily else "practice",
        "title": agreed.title,
        "goal": agreed.goal,
        "pause": agreed.pause,
        "suits": game.deal.suits,
        "layout": cast(rules.Layout, game.deal.layout),
        "day": game.daily.day.isoformat() if game.daily else None,
        "race": game.race_id,
        "ranked": agreed.counts_for is not None if game.finished else agreed.for_result,
        "undo": game.allow_undo,
        "hints": agreed.hints,
        "coach": agreed.coach,
        "assisted": game.assisted,
        "par": game.deal.par,
        "difficulty": game.deal.difficulty,
        "ghost": game.ghost_id,
        "board_url": links.board(game.daily, assisted=game.assisted) if game.daily else None,
        "result": _result(game, origin) if game.finished else None,
    }


def _result(game: Game, origin: str) -> Result:
    rank = total = None
    if game.ranked and game.daily and game.won:
        board = Board(
            game.deal.suits, "day", game.daily.day, "assisted" if game.assisted else "time"
        )
        events.await_own(game.player)
        table = reading.read(board, game.player, top=0)
        if table.own:
            rank, total = table.own.rank, table.total
    challenge = origin + reverse("challenge", args=[game.id])
    return {
        "won": game.won,
        "elapsed_ms": game.elapsed_ms,
        "moves": game.moves,
        "undos": game.undos,
        "verdict": cast(Any, game.verdict),
        "displaced": game.displaced,
        "rank": rank,
        "out_of": total,
        "streak": daily.streak(game.player_id),
        "share": f"{_share(game, rank, total)}\n{challenge}",
        "replay_url": origin + reverse("replay", args=[game.id]),
        "challenge_url": challenge,
    }


def _share(game: Game, rank: int | None, total: int | None) -> str:
    last = game.actions.order_by("seq").last()
    runs = last.runs if last else 0
    day = str(game.daily.day) if game.daily else ""
    title = [settings.SITE_NAME, day, formats.suits(game.deal.suits)]
    figures = [formats.clock(game.elapsed_ms), formats.moves(game.moves)]
    if rank:
        figures.append(f"#{rank}/{total}")
    if game.assisted:
        figures.append(_("assisted"))
    squares = "🟩" * runs + "⬜" * (game.goal - runs)
    return f"🕷️ {' · '.join(filter(None, title))}\n{squares}\n{' · '.join(figures)}"

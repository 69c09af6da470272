"""Start, load and judge a game."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple, cast

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusals import Refused, banned
from games.models import ActionRow, Game
from games.rules import Action, History, Resign, Status, action_from_text, table_view
from games.wire import View

MAX_ACTIONS = 10_000
MILLISECOND = timedelta(milliseconds=1)


class Row(NamedTuple):
    """An `ActionRow` as plain values, in the order of the journal's columns."""

    game_id: str
    seq: int
    text: str
    at_ms: int
    moves: int
    runs: int
    down: int
    stock: int
    status: Status

    @classmethod
    def of(cls, game_id: str, seq: int, action: Action, at_ms: int, after: History) -> Row:
        now = after.position
        totals = after.moves, now.runs, now.down, len(now.stock)
        return cls(game_id, seq, sys.intern(str(action)), at_ms, *totals, after.status)


class Step(NamedTuple):
    """A legal action that is not stored yet."""

    row: Row
    history: History
    at: datetime


def find(game_id: str) -> Game:
    related = Game.objects.select_related("deal", "daily", "race", "player")
    game = related.filter(pk=game_id).first()
    if game is None:
        raise Refused("not_found", _("There is no game with this id."), 404)
    return game


def finished(game_id: str) -> Game:
    game = find(game_id)
    if not game.finished:
        raise Refused("not_finished", _("This game is not finished yet."), 409)
    return game


def own(player: Player | None, game_id: str) -> Game:
    game = find(game_id)
    if player is None or game.player_id != player.pk:
        raise Refused("not_your_game", _("This is another player's game."), 403)
    if player.banned:
        raise banned()
    return game


def beginning(game: Game) -> History:
    return History.begin(game.deal.opening(), allow_undo=game.allow_undo)


def stored_actions(game_id: str, after: int = 0) -> list[tuple[str, int]]:
    """The text and time of each action past the given number."""
    rows = ActionRow.objects.filter(game_id=game_id, seq__gt=after).order_by("seq")
    return list(rows.values_list("text", "at_ms"))


def in_play_for_result(game: Game, now: datetime) -> bool:
    if game.finished:
        return False
    return game.race_id is not None or bool(
        game.ranked and game.daily and now < game.daily.closes_at
    )


def view_of(history: History, elapsed_ms: int, status: Status, paused: bool = False) -> View:
    view = cast(View, table_view(history.position, covered=status == "waiting"))
    view["status"] = status
    view["moves"] = history.moves
    view["elapsed_ms"] = elapsed_ms
    view["depth"] = history.depth
    view["paused"] = paused
    return view


class Clock(NamedTuple):
    started_at: datetime | None
    paused_at: datetime | None
    paused_ms: int
    deadline: datetime | None

    @classmethod
    def of(cls, game: Game) -> Clock:
        deadline = game.race.deadline if game.race else None
        return cls(game.started_at, game.paused_at, game.paused_ms, deadline)

    def elapsed_ms(self, now: datetime) -> int:
        if self.started_at is None:
            return 0
        until = self.paused_at or min(now, self.deadline or now)
        return (until - self.started_at) // MILLISECOND - self.paused_ms


@dataclass(slots=True)
class Sitting:
    """A game held in memory while it is played. Its methods touch no database."""

    game_id: str
    race: str | None
    clock: Clock
    history: History
    texts: list[str] = field(default_factory=list)
    at_ms: int = 0

    @property
    def seq(self) -> int:
        return len(self.texts)

    def status(self, now: datetime) -> Status:
        if self.history.over:
            return self.history.status
        if self.clock.started_at is None or (self.race and now < self.clock.started_at):
            return "waiting"
        if self.clock.deadline and now >= self.clock.deadline:
            return "lost"
        return self.history.status

    def elapsed_ms(self, now: datetime) -> int:
        # Servers' clocks differ a little, and a game's time must never run backwards.
        return self.at_ms if self.history.over else max(self.at_ms, self.clock.elapsed_ms(now))

    def view(self, now: datetime) -> View:
        paused = self.clock.paused_at is not None
        return view_of(self.history, self.elapsed_ms(now), self.status(now), paused)

    def full(self, action: Action) -> bool:
        return self.seq >= MAX_ACTIONS and not isinstance(action, Resign)

    def judge(self, action: Action, now: datetime) -> Step:
        """The step to store, or `Illegal`."""
        after = self.history.after(action)
        row = Row.of(self.game_id, self.seq + 1, action, self.elapsed_ms(now), after)
        return Step(row, after, now)

    def take(self, step: Step) -> None:
        self.history, self.at_ms = step.history, step.row.at_ms
        self.texts.append(step.row.text)

    def replay(self, actions: list[tuple[str, int]]) -> None:
        for text, at_ms in actions:
            self.history, self.at_ms = self.history.after(action_from_text(text)), at_ms
            self.texts.append(sys.intern(text))


def load(game: Game) -> Sitting:
    sitting = Sitting(game.id, game.race_id, Clock.of(game), beginning(game))
    sitting.replay(stored_actions(game.id))
    return sitting


def sit_down(game: Game) -> Sitting:
    """Loads a game whose cards are about to be shown, which starts its clock outside a race."""
    now, stored = timezone.now(), Game.objects.filter(pk=game.pk)
    if game.started_at is None and game.race_id is None:
        stored.filter(started_at=None).update(started_at=now, opened_at=now)
        game.refresh_from_db(fields=["started_at"])
    elif not game.finished and now - game.opened_at > timedelta(minutes=10):
        stored.update(opened_at=now)
    return load(game)


def changes(game_id: str, seq: int) -> tuple[Clock, list[tuple[str, int]]]:
    """What another tab, or the race, may have done since action `seq`."""
    return Clock.of(find(game_id)), stored_actions(game_id, after=seq)


@transaction.atomic
def set_paused(game_id: str, paused: bool) -> Clock | None:
    """The clock after pausing or resuming; None where it may not be paused."""
    Game.objects.select_for_update(no_key=True).filter(pk=game_id).first()
    game, now = find(game_id), timezone.now()
    if paused and (game.finished or in_play_for_result(game, now)):
        return None
    if paused:
        game.paused_at = game.paused_at or now
    elif game.paused_at:
        game.paused_ms += max(0, (now - game.paused_at) // MILLISECOND)
        game.paused_at = None
    game.save(update_fields=["paused_at", "paused_ms"])
    return Clock.of(game)

"""Keeps a player's rows on the leaderboards equal to what their games say."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from django.db import connection, transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.boards import ORDERS, PERIODS, Board, Win, band_width
from games.broadcast import hub
from games.models import Daily, Game, Standing

LOCK = 0x5350_4401

Wins = dict[int, list[Win]]
"""A player's wins, by the number of suits."""

_ADD_TO_TALLY = """
    INSERT INTO games_tally (board, band, players, registered) VALUES (%s, %s, %s, %s)
    ON CONFLICT (board, band) DO UPDATE SET
        players = games_tally.players + excluded.players,
        registered = games_tally.registered + excluded.registered
"""


def counted_wins(player_id: int) -> QuerySet[Game]:
    return Game.objects.filter(player_id=player_id, ranked=True, outcome="won", verdict="")


@transaction.atomic
def refresh(player_id: int, daily: Daily) -> None:
    """After a change to the player's result in one daily."""
    _take_turn()
    boards = list(_boards_of(daily.suits, daily.day))
    old = Standing.objects.filter(player_id=player_id, board__in=[b.key for b in boards])
    _replace(old, _due(player_id, boards, _wins(player_id)))


@transaction.atomic
def rebuild(player_id: int) -> None:
    """After a change to the player: signed up, merged, banned or pardoned."""
    _take_turn()
    wins = _wins(player_id)
    _replace(Standing.objects.filter(player_id=player_id), _due(player_id, boards_for(wins), wins))


@transaction.atomic
def remove(player_id: int) -> None:
    _take_turn()
    _replace(Standing.objects.filter(player_id=player_id), [])


def boards_for(wins: Wins) -> Iterable[Board]:
    """Each board that any of the wins could be on, once."""
    boards = (b for suits in wins for win in wins[suits] for b in _boards_of(suits, win.day))
    return {board.key: board for board in boards}.values()


def rows(player_id: int, registered: bool, boards: Iterable[Board], wins: Wins) -> list[Standing]:
    found = (_row(board, player_id, registered, wins.get(board.suits, [])) for board in boards)
    return [row for row in found if row]


def _boards_of(suits: int, day: date) -> Iterator[Board]:
    return (Board(suits, period, day, order) for period in PERIODS for order in ORDERS)


def _row(board: Board, player_id: int, registered: bool, wins: Sequence[Win]) -> Standing | None:
    if not (counted := board.counted(wins)):
        return None
    return Standing(
        board=board.key,
        player_id=player_id,
        registered=registered,
        score=board.score(counted),
        game_id=counted[-1].game_id,
        day=counted[-1].day,
        wins=len(counted),
        elapsed_ms=sum(win.elapsed_ms for win in counted),
        moves=sum(win.moves for win in counted),
        undos=sum(win.undos for win in counted),
        assisted=any(win.assisted for win in counted),
    )


def _take_turn() -> None:
    """Writers share tallies, and would deadlock on them. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [LOCK])


def _wins(player_id: int) -> Wins:
    columns = "id", "daily__day", "elapsed_ms", "moves", "undos", "restarts", "assisted"
    wins: Wins = {}
    for suits, *values in counted_wins(player_id).values_list("daily__suits", *columns):
        wins.setdefault(suits, []).append(Win(*values))
    return wins


def _due(player_id: int, boards: Iterable[Board], wins: Wins) -> list[Standing]:
    player = Player.objects.get(pk=player_id)
    return [] if player.banned else rows(player_id, not player.guest, boards, wins)


def _replace(old: QuerySet[Standing], new: list[Standing]) -> None:
    players: Counter[tuple[str, int]] = Counter()
    registered: Counter[tuple[str, int]] = Counter()
    for sign, side in ((-1, list(old)), (1, new)):
        for standing in side:
            band = standing.board, standing.score // band_width(standing.board)
            players[band] += sign
            registered[band] += sign * standing.registered
    old.delete()
    Standing.objects.bulk_create(new)
    changed = [(*b, players[b], registered[b]) for b in players if players[b] or registered[b]]
    with connection.cursor() as cursor:
        cursor.executemany(_ADD_TO_TALLY, changed)
    for suits in {board.partition("/")[0] for board, _ in players}:
        hub.publish_on_commit(f"board:{suits}")

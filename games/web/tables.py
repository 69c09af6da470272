"""A daily board's table as HTML, drawn once for each change and language."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html, strip_spaces_between_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.leaderboards import sharing
from games.leaderboards.boards import Board
from games.leaderboards.reading import Field, Ranked
from games.runtime import topics
from games.web import formats

WORTH_A_PERCENTAGE = 50
"""Nobody wants to hear that they are in the top 90%."""


def listing(board: Board, field: Field = "everyone") -> sharing.Listing:
    return sharing.Listing(board.key, topics.board(board.suits), field)


def fragment(template: str, context: dict[str, object]) -> SafeString:
    """Without the template's indentation, which a crowd would be sent over and over."""
    html = render_to_string(f"games/parts/{template}.html", context)
    return mark_safe(strip_spaces_between_tags(html.strip()))


class _Cells(NamedTuple):
    """All of a row but its rank, which is what a rival's win changes."""

    language: str
    period: str
    order: str
    code: str
    name: str
    guest: bool
    game_id: str
    wins: int
    time: str
    moves: int
    undos: int
    assisted: bool
    own: bool
    closed: bool


@lru_cache(maxsize=4096)
def _cells(cells: _Cells) -> SafeString:
    return fragment("board_cells", {"row": cells})


@dataclass
class Sheet:
    """The table that everyone shares, into which one viewer's own row can be put."""

    board: Board
    snapshot: sharing.Snapshot
    last_closed: date
    most: int | None = None

    def __post_init__(self) -> None:
        self._shown = self.snapshot.top[: self.most]
        self._decimals = formats.decimals_to_tell([row.elapsed_ms for _, row in self._shown])
        self._rows = {each.row.player_id: self._row(each, self._decimals) for each in self._shown}
        self._head = fragment("board_head", {"board": self.board})

    def html(self, own: Ranked | None = None) -> SafeString:
        rows = self._rows | {own.row.player_id: self.own_row(own)} if own else self._rows
        if not rows:
            return format_html('<p class="empty">{}</p>', _("No wins here yet."))
        body = "".join(rows.values())
        return mark_safe(f'<table class="board ranking">{self._head}<tbody>{body}</tbody></table>')

    def own_row(self, own: Ranked) -> str:
        beside = [row.elapsed_ms for _, row in (*self._shown[-1:], own)]
        return self._row(own, max(self._decimals, formats.decimals_to_tell(beside)), own=True)

    def _row(self, ranked: Ranked, decimals: int, *, own: bool = False) -> str:
        rank, row = ranked
        cells = _Cells(
            get_language(),
            self.board.period,
            self.board.order,
            row.player.code,
            row.player.name,
            row.player.guest,
            row.game_id,
            row.wins,
            formats.clock(row.elapsed_ms, decimals),
            row.moves,
            row.undos,
            row.assisted,
            own,
            row.day <= self.last_closed,
        )
        start = '<tr class="own" aria-current="true">' if own else "<tr>"
        medal = f'<td class="rank"><span class="medal-{rank}">{rank}</span></td>'
        return f"{start}{medal}{_cells(cells)}</tr>"


def place(rank: int, total: int) -> SafeString:
    """What the panel “Your place” holds."""
    total = max(total, rank)
    percent = -(-100 * rank // total)
    remark = _("Top %(percent)s%%") % {"percent": percent} if percent <= WORTH_A_PERCENTAGE else ""
    return format_html(
        '<p class="big">#{} <small>{}</small></p><p class="soft">{}</p>',
        rank,
        _("of %(total)s") % {"total": total},
        _("The only winner") if total == 1 else remark,
    )

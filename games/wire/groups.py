"""Groups, as answers and as socket messages."""

from typing import Literal

from typing_extensions import TypedDict


class GroupMessage(TypedDict):
    """On `/ws/groups/{code}`: its boards and members, on opening and after each change."""

    type: Literal["group"]
    name: str
    html: str
    own: dict[str, str] | None
    """A member's rows as HTML, by period. Null for anyone else."""


class GroupLink(TypedDict):
    code: str
    url: str

"""Queries about one player that are compiled once. On a busy page that costs more than the run."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.db.models.sql.compiler import SQLCompiler

_ANYONE = 2_000_000_011
"""Holds the place of the player's id among the parameters."""

Build = Callable[..., QuerySet[Any, Any]]


def rows(build: Build, player_id: int, *constants: Hashable) -> list[Sequence[Any]]:
    """What `build(player_id, *constants)` gives, which is a `values_list` that reads no clock."""
    compiler, sql, parameters = _compile(build, *constants)
    with connection.cursor() as cursor:
        cursor.execute(sql, [player_id if each == _ANYONE else each for each in parameters])
        found = cursor.fetchall()
    return list(compiler.results_iter([found], tuple_expected=True)) if found else []


@lru_cache(maxsize=64)
def _compile(build: Build, *constants: Hashable) -> tuple[SQLCompiler, str, tuple[Any, ...]]:
    compiler = build(_ANYONE, *constants).query.get_compiler(connection.alias)
    sql, parameters = compiler.as_sql()
    return compiler, sql, tuple(parameters)

"""Keeps apart those who must not share the database: two migrations, or a restore and a server."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import Any

import psycopg
from django.db import connection
from filelock import FileLock

SCHEMA_LOCK = 0x5350_4400
POLL_SECONDS = 0.2
WATCH_SECONDS = 6
"""Three times as long as an idle server leaves its connections to PostgreSQL unused."""


class InUse(Exception):
    """Another process is working on the database."""


def schema() -> AbstractContextManager[object]:
    """Held by one process at a time, to change the tables. It ends with its holder."""
    if connection.vendor == "sqlite":
        return FileLock(f"{connection.settings_dict['NAME']}.lock")
    return _advisory_lock()


@contextmanager
def in_use() -> Iterator[None]:
    """Held by a server. A connection to SQLite that has read keeps a shared lock on the file."""
    if connection.vendor != "sqlite":
        yield
        return
    with closing(_sqlite(timeout=10)) as held:
        # Not before a restore has ended, nor while another new server changes the journal's mode.
        with schema(), connection.wrap_database_errors:
            held.execute("PRAGMA journal_mode = WAL")
            held.execute("SELECT count(*) FROM sqlite_schema").fetchall()
        yield


@contextmanager
def alone() -> Iterator[None]:
    """Raises `InUse` if a server or a dealer runs, and makes any server that starts wait."""
    with schema() as holder:
        if (
            _others_are_active(holder)
            if isinstance(holder, psycopg.Connection)
            else _file_is_open()
        ):
            raise InUse
        yield


def _file_is_open() -> bool:
    with closing(_sqlite(timeout=1)) as probe, connection.wrap_database_errors:
        try:
            probe.execute("PRAGMA locking_mode = EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return True
    return False


def _others_are_active(holder: psycopg.Connection[Any]) -> bool:
    """Whether any other session works after the holder's transaction began.

    Behind PgBouncer the sessions alone prove nothing: it keeps those of a server that has stopped,
    and may have none for one that runs.
    """
    sql = """
        SELECT bool_or(state = 'active' OR state_change > now()) FROM pg_stat_activity
        WHERE datname = current_database() AND backend_type = 'client backend'
            AND pid <> pg_backend_pid()
    """
    direct = holder.info.backend_pid == _value(holder, "SELECT pg_backend_pid()")
    give_up = time.monotonic() + WATCH_SECONDS
    while not (active := _value(holder, sql)):
        if (direct and active is None) or time.monotonic() > give_up:
            return False
        time.sleep(POLL_SECONDS)
        holder.execute("SELECT pg_stat_clear_snapshot()")
    return True


def _sqlite(timeout: float) -> sqlite3.Connection:
    with connection.wrap_database_errors:
        return sqlite3.connect(connection.settings_dict["NAME"], timeout=timeout)


@contextmanager
def _advisory_lock() -> Iterator[psycopg.Connection[Any]]:
    """Behind PgBouncer only a transaction keeps its session, so the lock is a transaction's, on a
    connection of its own. Waiting inside one would use up the sessions that the holder needs."""
    with (
        connection.wrap_database_errors,
        psycopg.connect(**connection.get_connection_params()) as holder,
    ):
        while not _value(holder, "SELECT pg_try_advisory_xact_lock(%s)", SCHEMA_LOCK):
            holder.rollback()
            time.sleep(POLL_SECONDS)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield holder


def _value(holder: psycopg.Connection[Any], sql: str, *values: object) -> Any:
    return holder.execute(sql, values).fetchall()[0][0]

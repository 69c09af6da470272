"""A backup is one zip file: the database, and the generated key that signs its sessions."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connection
from psycopg.conninfo import make_conninfo

from accounts.models import Player

KEY = "secret_key"


def save(file: Path) -> None:
    """Takes one consistent snapshot, while servers go on."""
    if not _has_tables():
        raise CommandError("This database holds no Spider site. Check DATABASE_URL.")
    # Beside the target and renamed last, so that a backup is whole or absent.
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        dump, whole = Path(folder, connection.vendor), Path(folder, "backup.zip")
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(dump)])
        else:
            _run("pg_dump", "--format=custom", "--compress=0", f"--file={dump}")
        whole.touch(mode=0o600)
        with ZipFile(whole, "w", ZIP_DEFLATED) as archive:
            archive.write(dump, dump.name)
            if not os.environ.get("SPIDER_SECRET_KEY"):
                archive.writestr(KEY, settings.SECRET_KEY)
        with whole.open("r+b") as written:
            os.fsync(written.fileno())
        whole.replace(file)


def restore(file: Path, *, replace: bool) -> None:
    if not replace and _has_tables() and Player.objects.exists():
        raise CommandError("This database has players. Add --replace to overwrite them.")
    connection.close()
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        try:
            with ZipFile(file) as archive:
                dump = Path(archive.extract(connection.vendor, folder))
                key = archive.read(KEY) if KEY in archive.namelist() else None
        except (BadZipFile, KeyError):
            kind = connection.display_name
            raise CommandError(f"{file} is not a whole backup of Spider on {kind}.") from None
        if connection.vendor == "sqlite":
            target = connection.settings_dict["NAME"]
            with closing(sqlite3.connect(dump)) as old, closing(sqlite3.connect(target)) as new:
                old.backup(new)
        else:
            options = "--clean", "--if-exists", "--no-owner", "--no-acl", "--single-transaction"
            _run("pg_restore", *options, str(dump))
    if key:
        (settings.DATA_DIR / KEY).touch(mode=0o600)
        (settings.DATA_DIR / KEY).write_bytes(key)


def _has_tables() -> bool:
    try:
        return Player._meta.db_table in connection.introspection.table_names()
    except Error as error:
        raise CommandError(f"The database cannot be used: {error}") from None


def _run(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise CommandError(f"{program} is not on the PATH: install PostgreSQL's client programs.")
    found = connection.get_connection_params()
    plain = {name: value for name, value in found.items() if isinstance(value, str | int)}
    # Not on the command line, which every user of the machine can read.
    password = {"PGPASSWORD": str(plain.pop("password"))} if "password" in plain else {}
    command = [program, "--no-password", f"--dbname={make_conninfo('', **plain)}", *arguments]
    done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(done.stderr.strip())

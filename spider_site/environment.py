"""Turns environment variables into the values that the settings need."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str) -> bool:
    """On unless it is set to off."""
    value = text(name, "on").lower()
    if value not in ("on", "1", "true", "yes", "off", "0", "false", "no"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in ("on", "1", "true", "yes")


def number(name: str, default: float) -> float:
    value = text(name, str(default))
    if not value.replace(".", "", 1).isdecimal():
        raise ImproperlyConfigured(f"{name} must be a number, 0 or more, not {value!r}.")
    return float(value)


def data_dir() -> Path:
    folder = Path(text("SPIDER_DATA_DIR") or user_data_path("spider")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    if key := text("SPIDER_SECRET_KEY"):
        return key
    file = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        if not file.exists() or not file.stat().st_size:
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()


def public_url() -> str:
    """The origin as a browser writes it: lower case, with no default port and no slash."""
    if not (value := text("SPIDER_PUBLIC_URL")):
        return ""
    url = urlsplit(value.lower())
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured(
            f"SPIDER_PUBLIC_URL must be like https://spider.example, with no path, not {value!r}."
        )
    host = url.netloc.removesuffix(":443" if url.scheme == "https" else ":80")
    return f"{url.scheme}://{host}"


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3"}
    if url := text("DATABASE_URL"):
        config = environ.Env.db_url_config(url)
    if config.get("ENGINE") == "django.db.backends.sqlite3":
        options = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        }
        return {"NAME": folder / "spider.sqlite3", **config, "OPTIONS": options}
    if config.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must be like postgres://user:password@host/name.")
    # Under ASGI each request has its own thread, so persistent connections would pile up.
    pool = {"min_size": 2, "max_size": 16, "timeout": 5}
    return {
        **config,
        "CONN_MAX_AGE": 0,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool},
    }


def mail(public_url: str) -> dict[str, Any]:
    if not (url := text("EMAIL_URL")):
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    if not public_url:
        # Otherwise whoever asks for a reset would choose the host in its link.
        raise ImproperlyConfigured("EMAIL_URL needs SPIDER_PUBLIC_URL, for the links in the mail.")
    return dict(environ.Env.email_url_config(url))

"""Describes what programs can use of the code on the path. As a script, it prints that as JSON."""

import argparse
import ast
import inspect
import io
import json
import os
import subprocess
import sys
import tempfile
import textwrap
from enum import Enum
from importlib import import_module
from pathlib import Path

import django
from django.core.management import BaseCommand, call_command, get_commands, load_command_class

PACKAGES = ("accounts", "games")
EDGES = {"api", "pages", "sockets", "management", "admin", "apps", "templatetags", "migrations"}
PLAIN = (bool, int, float, str, type(None))

ENVIRONMENT = {
    "SPIDER_PUBLIC_URL": "https://spider.example",
    "SPIDER_SECRET_KEY": "k" * 50,
    "DATABASE_URL": "postgres://ann:word@localhost/cards",
    "REDIS_URL": "redis://localhost:6379/3",
    "SPIDER_PROXY_COUNT": "2",
    "EMAIL_URL": "smtp+tls://ann:word@localhost:587",
    "SPIDER_MAIL_FROM": "ann@spider.example",
    "SPIDER_DEALER": "off",
    "SPIDER_POOL_SIZE": "7",
    "SPIDER_MAX_PACE": "2.5",
    "SPIDER_RATE_LIMITS": "off",
    "SPIDER_METRICS_TOKEN": "token",
    "SPIDER_LOG_FORMAT": "plain",
    "SPIDER_LOG_LEVEL": "info",
}
"""Every setting but the data folder, at another value than it has when unset."""

_PRINT_SETTINGS = """
import json, os
from spider_site import settings
names = '''DATA_DIR PUBLIC_URL PROXY_COUNT RATE_LIMITS MAX_PACE POOL_SIZE REDIS_URL DEALER
    METRICS_TOKEN EMAIL_HOST EMAIL_PORT EMAIL_USE_TLS DEFAULT_FROM_EMAIL SECURE_SSL_REDIRECT'''
found = {name: getattr(settings, name, None) for name in names.split()}
found["database"] = [settings.DATABASES["default"].get(key) for key in ("NAME", "USER", "HOST")]
found["key is given"] = settings.SECRET_KEY == os.environ.get("SPIDER_SECRET_KEY")
found["log format"] = settings.LOGGING["handlers"]["stderr"]["formatter"]
found["log level"] = settings.LOGGING["loggers"]["spider_site"]["level"]
print(json.dumps(found, default=str).replace(str(settings.DATA_DIR), "DATA_DIR"))
assert os.path.samefile(settings.DATA_DIR, os.environ["SPIDER_DATA_DIR"])
"""


def settings():
    """What the environment variables come to, when all are set and when none is."""
    found = {}
    for name, given in (("set", ENVIRONMENT), ("unset", {})):
        with tempfile.TemporaryDirectory() as folder:
            env = {key: value for key, value in os.environ.items() if key not in ENVIRONMENT}
            env |= given | {"SPIDER_DATA_DIR": folder}
            printed = subprocess.check_output([sys.executable, "-c", _PRINT_SETTINGS], env=env)
        found[name] = json.loads(printed)
    return found


def commands():
    common = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    found = {}
    for name, app in get_commands().items():
        if app in ("games", "spider_site"):
            actions = load_command_class(app, name).create_parser("spider", name)._actions
            found[name] = dict(_arguments(a for a in actions if a.dest not in common))
    return found


def _arguments(actions):
    """Flags by their spelling, and the others by their place."""
    place = 0
    for action in actions:
        place += not action.option_strings
        for name in action.option_strings or [f"argument {place}"]:
            default = action.default
            yield (
                name,
                {
                    "required": action.required and action.nargs != argparse.ZERO_OR_MORE,
                    "nargs": action.nargs,
                    "default": default if isinstance(default, (*PLAIN, list)) else str(default),
                    "choices": action.choices and [*map(str, action.choices)],
                },
            )


def openapi():
    from django.test import Client

    return Client().get("/api/openapi.json").json()


def wire():
    call_command("wire_schema", stdout=(printed := io.StringIO()))
    return json.loads(printed.getvalue())


def parameters(thing):
    """As text, with no annotations, and with `Ellipsis` for a default that is not plain."""
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return None
    bare = [
        parameter.replace(annotation=parameter.empty, default=_shown(parameter))
        for parameter in signature.parameters.values()
    ]
    return str(inspect.Signature(bare))


def _shown(parameter):
    plain = parameter.default is parameter.empty or type(parameter.default) in PLAIN
    return parameter.default if plain else ...


def names():
    """Each public name, as `module:name` or `module:name.member`, with its parameters if any."""
    found = {}
    for package in PACKAGES:
        root = Path(import_module(package).__file__).parent
        for file in sorted(root.rglob("*.py")):
            parts = [p for p in file.relative_to(root).with_suffix("").parts if p != "__init__"]
            if not EDGES.intersection(parts[:1]):
                module = import_module(".".join([package, *parts]))
                exported = getattr(module, "__all__", [])
                for name in (*_defined(ast.parse(file.read_text())), *exported):
                    found |= _described(f"{module.__name__}:{name}", getattr(module, name))
    return found


def _defined(tree):
    for node in tree.body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        for target in targets:
            for each in getattr(target, "elts", [target]):
                name = getattr(each, "name", None) or getattr(each, "id", "_")
                if not name.startswith("_") and name not in ("logger", "Meta"):
                    yield name


def _described(path, thing):
    if type(thing).__name__ in ("TypeVar", "ParamSpec"):
        return {}
    kind = thing if inspect.isclass(thing) else type(thing)
    ours = kind.__module__.startswith(PACKAGES)
    # A TypedDict has no members, and an enum's constructor is Python's own.
    ours = ours and not issubclass(kind, dict)
    made = ours and kind is thing and not issubclass(kind, Enum)
    found = {path: parameters(thing) if made or inspect.isroutine(thing) else None}
    if ours and not isinstance(thing, Enum):
        for name in _defined(ast.parse(textwrap.dedent(inspect.getsource(kind))).body[0]):
            if inspect.isclass(member := getattr(thing, name, None)) or inspect.isroutine(member):
                found |= _described(f"{path}.{name}", member)
            elif hasattr(thing, name):
                found[f"{path}.{name}"] = None
    return found


if __name__ == "__main__":
    django.setup()
    print(
        json.dumps({part.__name__: part() for part in (openapi, wire, commands, settings, names)})
    )

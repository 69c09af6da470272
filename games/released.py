"""The import paths and names of version 1.0, for programs that were written against them.

Nothing in the project uses them. Each use raises a `DeprecationWarning`. This file imports the rest
of the project only when asked, since `games.rules` and `games.solver` must work without Django.
"""

import sys
import warnings
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

HOMES: dict[str, str] = {
    "boards": "leaderboards.boards",
    "broadcast": "runtime.hub runtime.relay",
    "challenges": "modes.challenges",
    "cleanup": "jobs.cleanup",
    "coach": "coaching.coach",
    "daily": "modes.daily",
    "dealer": "deals.dealer",
    "formats": "web.formats",
    "identity": "players.identity",
    "journal": "play.journal",
    "leaderboards": "leaderboards.reading",
    "links": "web.links",
    "metrics": "runtime.metrics",
    "moderation": "players.moderation players.audit",
    "play": "play.sitting play.loading play.lookup",
    "pool": "deals.pool",
    "practice": "modes.practice modes.typed",
    "profiles": "players.profiles",
    "query": "web.query",
    "races": "",
    "races.aftermath": "modes.races.series modes.races.chart",
    "races.lobby": "modes.races.lobby",
    "races.pacer": "modes.races.pacer",
    "races.state": "modes.races.state modes.races.reading",
    "races.upkeep": "modes.races.advancing",
    "replays": "play.replays",
    "results": "play.finish",
    "review": "coaching.review",
    "secrecy": "deals.secrecy",
    "standings": "leaderboards.standings",
    "summary": "web.summary",
    "workers": "coaching.workers",
}
"""For each old module of `games`, the modules that hold its names now."""

REPLACED: dict[str, str] = {
    "analysis.Line": "analysis:Plays",
    "broadcast.GROUP": "released:_GROUP",
    "cleanup.delete_unused_deals": "deals.pool:discard_unused",
    "coach.available": "released:_coach_available",
    "coach.hint_policy": "released:_hint_policy",
    "identity.personal_data": "released:_personal_data",
    "journal.write": "released:_write",
    "models.daily.OPEN_FOR": "released:_OPEN_FOR",
    "play.Step": "play.sitting:Judged",
    "play.in_play_for_result": "released:_in_play_for_result",
    "practice.unfinished": "released:_unfinished",
    "profiles.monthly_times": "released:_monthly_times",
    "profiles.race_record": "released:_race_record",
    "profiles.records": "released:_records",
    "races.upkeep.tend": "released:_tend",
    "results.record": "released:_record",
    "rules.position.RUNS_TO_WIN": "rules:ALL_RUNS",
    "secrecy.guarded": "deals.secrecy:is_secret",
    "secrecy.require_open": "deals.secrecy:refuse_secret",
    "secrecy.still_open": "deals.secrecy:still_secret",
    "solver.Outcome": "solver:Finding",
    "solver.moves.Trail": "solver.moves:Steps",
    "solver.search.Outcome": "solver:Finding",
    "standings.remove": "released:_remove_standings",
}
"""Old names that were not simply moved, and what stands for each."""

_OLD_MODULES = {*HOMES, *(name.rpartition(".")[0] for name in REPLACED)}


def _new(name: str) -> Any:
    return resolve_name(f"games.{name}")


def _old_name(module: str, name: str) -> Any:
    homes = () if name.startswith("_") else HOMES.get(module, "").split()
    moved = (f"{home}:{name}" for home in homes if hasattr(_new(f"{home}:"), name))
    target = REPLACED.get(f"{module}.{name}") or next(moved, None)
    if target is None:
        raise AttributeError(f"module 'games.{module}' has no attribute {name!r}")
    message = f"games.{module}.{name} is deprecated: docs/api.md says what programs may use."
    warnings.warn(message, DeprecationWarning, stacklevel=3)
    return _new(target)


def _add_old_names(module: ModuleType) -> None:
    old, folders = module.__name__.removeprefix("games."), getattr(module, "__path__", [])

    def missing(name: str) -> Any:
        # `from games.play import journal` asks this first, and then imports the submodule.
        if name.startswith("__") or PathFinder.find_spec(name, folders):
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return _old_name(old, name)

    vars(module)["__getattr__"] = missing


class _StillThere(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module)


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("games.") or name.removeprefix("games.") not in _OLD_MODULES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _StillThere(name, spec.origin)
            return spec
        return ModuleSpec(name, self, is_package=name == "games.races")

    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module)


def install() -> None:
    sys.meta_path.insert(0, _OldPaths())


# --- What stands for the names that have no twin

_GROUP = "news"
_OPEN_FOR = timedelta(hours=25)


def _terms(game: Any, now: datetime | None = None) -> Any:
    return _new("play.terms:terms")(game, now or datetime.now(UTC))


def _in_play_for_result(game: Any, now: datetime) -> Any:
    return _terms(game, now).for_result


def _hint_policy(game: Any) -> Any:
    return _terms(game).hints


def _coach_available(game: Any) -> Any:
    return _terms(game).coach


def _write(steps: list[Any]) -> Any:
    """Its callers have no job loop, and expect the boards to follow at once."""
    stored = _new("play.journal:write")(steps)
    _new("jobs.loop:run_due")()
    return stored


def _record(step: Any) -> None:
    _new("play.finish:by_action")(step)
    _new("jobs.loop:run_due")()


def _tend(stands: Any) -> Any:
    return _new("modes.races.advancing:advance")(stands)


def _personal_data(player: Any) -> dict[str, Any]:
    data = _new("players.personal_data:")
    return {**data.about(player), "games": [game for batch in data.games(player) for game in batch]}


def _unfinished(player: Any) -> Any:
    return _new("players.profiles:unfinished")(player).filter(race=None).first()


def _records(player: Any) -> Any:
    return _new("players.profiles:figures")(player).records()


def _race_record(player: Any) -> Any:
    return _new("players.profiles:figures")(player).races


def _monthly_times(player: Any, since: date) -> Any:
    return _new("players.profiles:figures")(player).monthly_times(since)


def _remove_standings(player_id: int) -> None:
    _new("leaderboards.standings:drop")(_new("models:Standing").objects.filter(player_id=player_id))

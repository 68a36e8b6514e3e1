"""Layouts, generators and solvers of users' own: from files, installed packages, or a call.

No recipe, saved maze or upload can name code to run.
"""

import hashlib
import os
import pickle
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, wraps
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes

VARIABLE, GROUP = "MAZESMITH_PLUGINS", "mazesmith.plugins"
_SIGNATURES = {
    "cells": "cells(columns, rows)",
    "carve": "carve(graph, rng)",
    "solve": "solve(graph, start, goals)",
}

Function = Callable[..., Iterable[Any]]


class Plugin(NamedTuple):
    name: str
    role: str  # a key of _SIGNATURES
    function: Function
    summary: str
    file: str  # of its code
    origin: str  # "file", "package" or "call"


_added: dict[tuple[str, str], Plugin] = {}
_loaded: dict[str, object] = {"file": "", "package": False}  # what each origin was last read for


def register(
    name: str,
    *,
    cells: Function | None = None,
    carve: Function | None = None,
    solve: Function | None = None,
) -> None:
    """Add a layout, a generator or a solver under this name, for the rest of this process.

    Give one function: `cells(columns, rows)`, `carve(graph, rng)` or `solve(graph, start, goals)`.
    """
    given = [it for it in zip(_SIGNATURES, (cells, carve, solve), strict=True) if it[1] is not None]
    if len(given) != 1 or not callable(function := given[0][1]):
        raise OptionError("Give register() one function, as cells=, carve= or solve=.")
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w -]*", name):
        raise OptionError(f"{name!r} can't be a name. Use letters, digits and hyphens.")
    file = getattr(getattr(function, "__code__", None), "co_filename", name)
    add(Plugin(_as_name(name), given[0][0], function, _summary(function, "your own"), file, "call"))


def load_plugins(installed: bool = True) -> None:
    """Make the tables hold what the variable names now, and what packages offer."""
    if installed:
        _refresh("package", True, _from_packages)
    setting = os.environ.get(VARIABLE, "")
    _refresh("file", setting, lambda: map(_from_file, _files(setting)))


def registered() -> list[Plugin] | None:
    """Those that a worker must be sent, or None if one of them can't be."""
    own = [it for it in _added.values() if it.origin == "call"]
    with suppress(pickle.PicklingError, AttributeError, TypeError):
        pickle.dumps(own)
        is_script = hasattr(sys.modules["__main__"], "__file__")
        if is_script or all(it.function.__module__ != "__main__" for it in own):
            return own
    return None


def plugins_digest() -> str:
    files = (Path(it.file) for it in _added.values())
    return "".join(hashlib.sha256(read_bytes(it)).hexdigest() for it in files if it.is_file())


def add(plugin: Plugin) -> None:
    """One that was registered may be registered again, as when a notebook's cell is run twice."""
    table, entry = _table(plugin.role)
    earlier = _added.get(key := (plugin.role, plugin.name))
    is_again = earlier and earlier.origin == plugin.origin == "call"
    if (plugin.name in table and not is_again) or plugin.name == "own":
        cure = f"Rename {plugin.file}." if plugin.origin == "file" else "Choose another."
        raise InputError(f"The name {plugin.name} is taken. {cure}")
    table[plugin.name], _added[key] = entry(plugin, _guarded(plugin)), plugin


def forget(origin: str) -> None:
    for plugin in [it for it in _added.values() if it.origin == origin]:
        del _table(plugin.role)[0][plugin.name], _added[plugin.role, plugin.name]


def _table(role: str) -> tuple[dict[str, Any], Callable[[Plugin, Function], object]]:
    """Where plugins of this role are listed, and what makes an entry."""
    if role == "cells":
        from mazesmith.shapes.tilings.plugin import own_tiling
        from mazesmith.shapes.tilings.table import LAYOUTS

        return LAYOUTS, lambda it, function: own_tiling(it.name, it.summary, function)
    if role == "carve":
        from mazesmith.generators.table import ALGORITHMS, own_algorithm

        return ALGORITHMS, lambda it, function: own_algorithm(function, it.summary)
    from mazesmith.solvers.own import solve_with
    from mazesmith.solvers.table import SOLVERS, Solver

    return SOLVERS, lambda it, function: Solver(partial(solve_with, function), it.summary)


def _refresh(origin: str, state: object, found: Callable[[], Iterable[Plugin]]) -> None:
    if _loaded[origin] == state:
        return
    forget(origin)
    _loaded[origin] = state  # already, since a plugin may itself use mazesmith
    try:
        for plugin in found():
            add(plugin)
    except BaseException:
        _loaded[origin] = None  # so that the next call fails too
        raise


def _from_packages() -> Iterator[Plugin]:
    from importlib.metadata import entry_points

    for point in sorted(entry_points(group=GROUP), key=lambda it: it.name):
        with _blamed(f"The installed plugin {point.name} ({point.value})"):
            loaded = point.load()
        if callable(loaded) and point.attr in _SIGNATURES:
            role, function = point.attr, loaded
        else:
            role, function = _function_in(loaded, point.value)
        file = str(getattr(sys.modules[point.module], "__file__", point.value))
        summary = _summary(loaded, f"from {point.module}")
        yield Plugin(_as_name(point.name), role, function, summary, file, "package")


def _files(setting: str) -> list[Path]:
    files = []
    for entry in filter(None, setting.split(os.pathsep)):
        path = Path(os.path.expanduser(entry))  # noqa: PTH111 (Path's own may raise)
        found = sorted(path.glob("[!_.]*.py")) if path.is_dir() else [path] * path.is_file()
        if not found:
            raise InputError(f"{VARIABLE} names {entry}, which is no Python file and holds none.")
        files += found
    return files


def _from_file(file: Path) -> Plugin:
    name = _as_name(file.stem)
    module = sys.modules[f"mazesmith_plugin_{name}"] = ModuleType(f"mazesmith_plugin_{name}")
    module.__file__ = str(file.absolute())
    source = read_bytes(file)
    with _blamed(str(file)):
        exec(compile(source, file, "exec"), vars(module))
    summary = _summary(module, f"from {file.name}")
    return Plugin(name, *_function_in(module, str(file)), summary, str(file), "file")


def _function_in(module: object, where: str) -> tuple[str, Function]:
    """Beside a layout or a generator, a function called solve is only a helper."""
    roles = [it for it in _SIGNATURES if callable(getattr(module, it, None))]
    if not roles or roles[:2] == ["cells", "carve"]:
        raise InputError(f"{where} must define either {' or '.join(_SIGNATURES.values())}.")
    return roles[0], getattr(module, roles[0])


def _as_name(text: str) -> str:
    return re.sub("[ _]", "-", text.lower())


def _summary(documented: object, otherwise: str) -> str:
    return (documented.__doc__ or "").strip().partition("\n")[0] or otherwise


def _guarded(plugin: Plugin) -> Function:
    @wraps(plugin.function)
    def call(*arguments: Any, **extras: Any) -> Iterator[Any]:
        with _blamed(plugin.file):
            result: object = plugin.function(*arguments, **extras)
            if isinstance(result, Iterable):
                yield from result
                return
        raise InputError(f"In {plugin.file}, {plugin.role} must return a list, or yield.")

    return call


@contextmanager
def _blamed(file: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {it.lineno}" for it in frames if it.filename == file]
        raise InputError(f"{file}{''.join(lines[-1:])}: {type(error).__name__}: {error}") from error

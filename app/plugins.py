"""Layouts and generators in users' own files, which the environment names.

The environment reaches worker processes, and no recipe, saved maze or upload can set it.
"""

import hashlib
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from mazesmith.core.errors import InputError
from mazesmith.core.files.disk import read_bytes

VARIABLE = "MAZESMITH_PLUGINS"

_loaded_from = ""
_added: list[tuple[dict[str, Any], str, bytes]] = []  # a table, a name in it, and the source


def load_plugins() -> None:
    """Make the tables hold what the variable names now."""
    global _loaded_from
    if (setting := os.environ.get(VARIABLE, "")) == _loaded_from:
        return
    while _added:
        table, name, _ = _added.pop()
        del table[name]
    _loaded_from = setting  # already, since a plugin may itself use mazesmith
    try:
        for file in _files(setting):
            _add(file)
    except BaseException:
        _loaded_from = "\0"  # which no variable holds, so that the next call fails too
        raise


def plugins_digest() -> str:
    return "".join(hashlib.sha256(source).hexdigest() for _, _, source in _added)


def _files(setting: str) -> list[Path]:
    files = []
    for entry in filter(None, setting.split(os.pathsep)):
        path = Path(os.path.expanduser(entry))  # noqa: PTH111 (Path's own may raise)
        found = sorted(path.glob("[!_.]*.py")) if path.is_dir() else [path] * path.is_file()
        if not found:
            raise InputError(f"{VARIABLE} names {entry}, which is no Python file and holds none.")
        files += found
    return files


def _add(file: Path) -> None:
    from mazesmith.generators.table import ALGORITHMS, own_algorithm
    from mazesmith.shapes.tilings.table import LAYOUTS

    name, source = re.sub("[ _]", "-", file.stem.lower()), read_bytes(file)
    module = sys.modules[f"mazesmith_plugin_{name}"] = ModuleType(f"mazesmith_plugin_{name}")
    module.__file__ = str(file.absolute())
    with _blamed(file):
        exec(compile(source, file, "exec"), vars(module))
    summary = (module.__doc__ or "").strip().partition("\n")[0] or f"from {file.name}"
    cells, carve = (getattr(module, it, None) for it in ("cells", "carve"))
    if callable(cells) == callable(carve):
        raise InputError(f"{file} must define either cells(columns, rows) or carve(graph, rng).")
    table: dict[str, Any] = LAYOUTS if callable(cells) else ALGORITHMS
    if name in table or name == "own":
        raise InputError(f"The name {name} is taken. Rename {file}.")
    if callable(cells):
        from mazesmith.shapes.tilings.plugin import own_tiling

        table[name] = own_tiling(name, summary, _guarded(cells, file))
    elif callable(carve):
        table[name] = own_algorithm(_guarded(carve, file), summary)
    _added.append((table, name, source))


def _guarded(function: Callable[..., Any], file: Path) -> Callable[..., list[Any]]:
    def call(*arguments: Any) -> list[Any]:
        with _blamed(file):
            result = function(*arguments)
            if isinstance(result, Iterable):
                return list(result)
        raise InputError(f"In {file}, {function.__name__} must return a list, or yield.")

    return call


@contextmanager
def _blamed(file: Path) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {it.lineno}" for it in frames if it.filename == str(file)]
        raise InputError(f"{file}{''.join(lines[-1:])}: {type(error).__name__}: {error}") from error

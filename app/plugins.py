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
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, NamedTuple

from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes

VARIABLE = "MAZESMITH_PLUGINS"  # of the environment: the files and folders to load
GROUP = "mazesmith.plugins"  # of entry points

# A plugin's role is the name of its function: it is a layout, a generator or a solver.
_SIGNATURES = {
    "cells": "cells(columns, rows)",
    "carve": "carve(graph, rng)",
    "solve": "solve(graph, start, goals)",
}

Function = Callable[..., Iterable[Any]]
Origin = Literal["file", "package", "call"]


class Plugin(NamedTuple):
    name: str
    role: str  # a key of _SIGNATURES
    function: Function
    summary: str
    file: str  # of its code
    origin: Origin


_added: dict[tuple[str, str], Plugin] = {}  # by role and name
# The setting that each origin was last loaded with: the variable's text, or True for packages.
_loaded_with: dict[Origin, object] = {"file": "", "package": False}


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
    by_role = {"cells": cells, "carve": carve, "solve": solve}
    given = {role: function for role, function in by_role.items() if function is not None}
    if len(given) != 1 or not all(map(callable, given.values())):
        raise OptionError("Give register() one function, as cells=, carve= or solve=.")
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w -]*", name):
        raise OptionError(f"{name!r} can't be a name. Use letters, digits and hyphens.")
    role, function = given.popitem()
    code = getattr(function, "__code__", None)  # a callable object has none
    file = code.co_filename if code else name
    summary = _summary(function, otherwise="your own")
    add_plugin(Plugin(_as_name(name), role, function, summary, file, "call"))


def load_plugins(installed: bool = True) -> None:
    """Make the tables hold the files that the variable names, and if `installed`, packages too."""
    if installed:
        _reload_if_changed("package", True, _from_packages)
    setting = os.environ.get(VARIABLE, "")
    _reload_if_changed("file", setting, lambda: map(_from_file, _files_named_by(setting)))


def registered_plugins() -> list[Plugin]:
    """List the plugins that came from `register`. A worker can't load those for itself."""
    return [plugin for plugin in _added.values() if plugin.origin == "call"]


def can_send_plugins() -> bool:
    """Tell whether a worker process could be sent all the registered plugins."""
    plugins = registered_plugins()
    try:
        pickle.dumps(plugins)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    if hasattr(sys.modules["__main__"], "__file__"):  # a script, which each worker runs anew
        return True
    # A worker can't import what was typed in a notebook or at the prompt.
    modules = [getattr(plugin.function, "__module__", "__main__") for plugin in plugins]
    return "__main__" not in modules


def plugins_digest() -> str:
    """Return text that changes whenever the code of a plugin does."""
    files = (Path(plugin.file) for plugin in _added.values())
    return "".join(hashlib.sha256(read_bytes(file)).hexdigest() for file in files if file.is_file())


def add_plugin(plugin: Plugin) -> None:
    """Enter a plugin in the table of its role, unless its name is taken.

    One that was registered may be registered again, as when a notebook's cell is run twice.
    """
    table = _table(plugin.role)
    earlier = _added.get((plugin.role, plugin.name))
    is_registered_again = earlier is not None and earlier.origin == plugin.origin == "call"
    is_taken = plugin.name in table and not is_registered_again
    if is_taken or plugin.name == "own":  # a recipe says "own" for a function that has no name
        cure = f"Rename {plugin.file}." if plugin.origin == "file" else "Choose another."
        raise InputError(f"The name {plugin.name} is taken. {cure}")
    table[plugin.name] = _table_entry(plugin)
    _added[plugin.role, plugin.name] = plugin


def forget(origin: Origin) -> None:
    """Take every plugin of this origin out of the tables."""
    for plugin in list(_added.values()):
        if plugin.origin == origin:
            del _table(plugin.role)[plugin.name]
            del _added[plugin.role, plugin.name]


def _table(role: str) -> dict[str, Any]:
    """Return the table in which plugins of this role stand beside the built-in choices."""
    if role == "cells":
        from mazesmith.shapes.tilings.table import LAYOUTS

        return LAYOUTS
    if role == "carve":
        from mazesmith.generators.table import ALGORITHMS

        return ALGORITHMS
    from mazesmith.solvers.table import SOLVERS

    return SOLVERS


def _table_entry(plugin: Plugin) -> object:
    """Wrap a plugin as a tiling, an algorithm or a solver."""
    function = _guarded(plugin)
    if plugin.role == "cells":
        from mazesmith.shapes.tilings.plugin import own_tiling

        return own_tiling(plugin.name, plugin.summary, function)
    if plugin.role == "carve":
        from mazesmith.generators.table import own_algorithm

        return own_algorithm(function, plugin.summary)
    from mazesmith.solvers.own import solve_with
    from mazesmith.solvers.table import Solver

    return Solver(partial(solve_with, function), plugin.summary)


def _reload_if_changed(
    origin: Origin, setting: object, find_plugins: Callable[[], Iterable[Plugin]]
) -> None:
    """Replace the plugins of one origin, unless they were loaded with this same setting."""
    if _loaded_with[origin] == setting:
        return
    forget(origin)
    _loaded_with[origin] = setting  # already, since a plugin may itself use mazesmith
    try:
        for plugin in find_plugins():
            add_plugin(plugin)
    except BaseException:
        _loaded_with[origin] = None  # so that the next call fails too
        raise


def _from_packages() -> Iterator[Plugin]:
    """Yield a plugin for each entry point, which names either a module or its function."""
    from importlib.metadata import entry_points

    for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
        with _blame_errors_on(f"The installed plugin {point.name} ({point.value})"):
            loaded = point.load()
        if callable(loaded) and point.attr in _SIGNATURES:
            role = point.attr
            function = loaded
        else:
            role, function = _find_function(loaded, point.value)
        file = str(getattr(sys.modules[point.module], "__file__", point.value))
        summary = _summary(loaded, otherwise=f"from {point.module}")
        yield Plugin(_as_name(point.name), role, function, summary, file, "package")


def _files_named_by(setting: str) -> list[Path]:
    """List the Python files that the variable names, by themselves or by their folders."""
    files = []
    for entry in setting.split(os.pathsep):
        if not entry:
            continue
        path = Path(os.path.expanduser(entry))  # noqa: PTH111 (Path's own may raise)
        in_folder = sorted(path.glob("[!_.]*.py")) if path.is_dir() else []
        if in_folder:
            files += in_folder
        elif path.is_file():
            files.append(path)
        else:
            raise InputError(f"{VARIABLE} names {entry}, which is no Python file and holds none.")
    return files


def _from_file(file: Path) -> Plugin:
    """Run a Python file as a module of its own, and return the plugin that it defines."""
    name = _as_name(file.stem)
    module = ModuleType(f"mazesmith_plugin_{name}")
    module.__file__ = str(file.absolute())
    sys.modules[module.__name__] = module
    source = read_bytes(file)
    with _blame_errors_on(str(file)):
        exec(compile(source, file, "exec"), vars(module))
    summary = _summary(module, otherwise=f"from {file.name}")
    role, function = _find_function(module, str(file))
    return Plugin(name, role, function, summary, str(file), "file")


def _find_function(module: object, where: str) -> tuple[str, Function]:
    """Return a module's role and its function.

    Beside a layout or a generator, a function called solve is only a helper.
    """
    roles = [role for role in _SIGNATURES if callable(getattr(module, role, None))]
    if not roles or ("cells" in roles and "carve" in roles):
        raise InputError(f"{where} must define either {' or '.join(_SIGNATURES.values())}.")
    return roles[0], getattr(module, roles[0])


def _as_name(text: str) -> str:
    """Spell a name as the built-in choices are: in lower case, with hyphens."""
    return re.sub("[ _]", "-", text.lower())


def _summary(documented: object, otherwise: str) -> str:
    """Return the first line of the docstring of a function or a module, if it has one."""
    docstring = (documented.__doc__ or "").strip()
    return docstring.partition("\n")[0] or otherwise


def _guarded(plugin: Plugin) -> Function:
    """Wrap a plugin's function, so that whatever goes wrong in it is one message for the user."""

    @wraps(plugin.function)
    def call(*arguments: Any, **keywords: Any) -> Iterator[Any]:
        with _blame_errors_on(plugin.file):
            result: object = plugin.function(*arguments, **keywords)
            if isinstance(result, Iterable):
                yield from result
                return
        raise InputError(f"In {plugin.file}, {plugin.role} must return a list, or yield.")

    return call


@contextmanager
def _blame_errors_on(file: str) -> Iterator[None]:
    """Turn any error into an InputError that names this file, and its last line that was run."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        where = f"{file}, line {lines[-1]}" if lines else file
        raise InputError(f"{where}: {type(error).__name__}: {error}") from error

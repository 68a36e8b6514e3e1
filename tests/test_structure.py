"""The shape of the source: which way imports run, and that options are declared once."""

import ast
import re
import tomllib
from collections import defaultdict
from pathlib import Path

import networkx as nx
import pytest

import mazesmith
from mazesmith.cli.dispatch import commands
from mazesmith.core.layout import Layout
from mazesmith.shapes.tilings.tiling import GridTiling, RoundTiling

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "core": set(),
    "shapes": {"core"},
    "solvers": {"core"},
    "generators": {"core", "solvers"},
    "readers": {"core", "shapes"},
    "export": {"core"},
    "gallery": {"core"},
}
# The stages of app/, each of which may import only those after it.
STAGES = (
    *("cli", "studio", "api", "gallery_runner", "books", "pipeline", "advice"),
    *("output", "planning", "mazes", "recipes", "workers", "plugins"),
)


def module_name(file):
    parts = file.relative_to(ROOT).with_suffix("").parts
    return ".".join(("mazesmith", *parts[parts[0] == "app" :])).removesuffix(".__init__")


TREES = {
    module_name(file): ast.parse(file.read_text())
    for folder in ("app", *MAY_IMPORT)
    for file in (ROOT / folder).rglob("*.py")
}


def imports():
    """Every import of one module by another, with those inside functions."""
    graph = nx.DiGraph()
    for name, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                assert not node.level
                whole = (f"{node.module}.{it.name}" for it in node.names)
                targets = [it if it in TREES else node.module for it in whole]
            else:
                targets = [it.name for it in node.names] if isinstance(node, ast.Import) else []
            graph.add_edges_from((name, it) for it in targets if it in TREES)
    return graph


def between_folders():
    return {tuple([*it.split("."), ""][1] for it in edge) for edge in imports().edges}


def test_no_import_cycle():
    graph = imports()
    assert graph.has_edge("mazesmith.pipeline", "mazesmith.export.solid.forms.table")  # a lazy one
    assert list(nx.simple_cycles(graph)) == []


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    used = {second for first, second in between_folders() if first == folder}
    assert used - {folder} == MAY_IMPORT[folder]


def test_a_stage_only_calls_forward():
    pairs = [pair for pair in between_folders() if set(pair) <= set(STAGES)]
    assert {stage for pair in pairs for stage in pair} == set(STAGES)
    assert [it for it in pairs if STAGES.index(it[0]) > STAGES.index(it[1])] == []


def names_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.alias):
            yield node.name


def test_no_generator_or_solver_names_a_layouts_class():
    """They may take a Layout, and ask it questions. None may know one kind from another."""
    kinds = {kind.__name__ for kind in (*Layout.__subclasses__(), GridTiling, RoundTiling)}
    assert "Draped" in kinds
    for name, tree in TREES.items():
        if name.startswith(("mazesmith.generators", "mazesmith.solvers")):
            assert not (kinds | {"drape"}) & set(names_in(tree)), name


def test_nothing_asks_what_class_a_layout_is():
    kinds = {kind.__name__ for kind in Layout.__subclasses__()}
    for name, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance":
                assert not kinds & set(names_in(node.args[1])), name


def every_option():
    return [it for command in commands() for it in command.options.options.values()]


def test_an_option_means_one_thing_on_every_command():
    meanings = defaultdict(set)
    for it in every_option():
        meanings[it.name].add((it.summary, it.kind.metavar))
    assert [name for name, found in meanings.items() if len(found) > 1] == []


def test_rules_and_messages_name_real_options():
    """A misspelt condition would be skipped as another command's."""
    names = {it.name for it in every_option()}
    conditions = {it.name for own in every_option() for rule in own.rules for it in rule.conditions}
    assert conditions <= names
    texts = (
        node.value
        for tree in TREES.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    )
    flags = {it for text in texts for it in re.findall(r"--([a-z][a-z-]*[a-z])\b", text)}
    assert {it.replace("-", "_") for it in flags} - names == {
        "help",
        "help_all",
        "json",
        "output",
        "version",
    }


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (ROOT / "docs/python.md").read_text()
    for name in mazesmith.__all__:
        assert getattr(mazesmith, name).__name__ == name
        assert f"`{name}" in manual


def importers_of(library):
    found = set()
    for name, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                modules = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                modules = [node.module]
            else:
                continue
            if library in {module.split(".")[0] for module in modules}:
                found.add(name)
    return found


@pytest.mark.parametrize("library", ["numpy", "shapely", "svgwrite", "trimesh"])
def test_the_four_founding_libraries_are_required_used_and_explained(library):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert library in {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    assert importers_of(library)
    assert f"| {library} |" in (ROOT / "docs/architecture.md").read_text()


def test_one_module_writes_svg():
    assert importers_of("svgwrite") == {"mazesmith.export.drawing.formats.svg"}

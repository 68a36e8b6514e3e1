import re
from pathlib import Path

import pytest

import mazesmith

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


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    source = "".join(file.read_text() for file in (ROOT / folder).rglob("*.py"))
    imported = set(re.findall(r"(?:from|import) mazesmith\.?(\w*)", source))
    assert imported - {folder} == MAY_IMPORT[folder]


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (ROOT / "docs/interface.md").read_text()
    for name in mazesmith.__all__:
        assert getattr(mazesmith, name).__name__ == name
        assert f"`{name}" in manual

"""The `list` command."""

from typing import Any

from mazesmith.cli.command import Command
from mazesmith.cli.console import print_json
from mazesmith.formats import FORMATS
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.solvers.table import SOLVERS


def _list(values: dict[str, Any]) -> int:
    tables: dict[str, dict[str, Any]] = {
        "layouts": LAYOUTS,
        "algorithms": ALGORITHMS,
        "solvers": SOLVERS,
        "formats": FORMATS,
    }
    if values.get("json"):
        print_json({heading: list(table) for heading, table in tables.items()})
        return 0
    for heading, table in tables.items():
        print(heading.capitalize())
        for name, entry in table.items():
            print(f"  {name:<18}{entry.summary}")
    return 0


COMMAND = Command(
    "list", "List the layouts, algorithms, solvers and formats.", ("", "--json"), _list
)

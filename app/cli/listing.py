"""The `list` command."""

from typing import Any

from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, show
from mazesmith.generators.table import ALGORITHMS
from mazesmith.output.formats import FORMATS
from mazesmith.shapes.tilings.table import LAYOUTS
from mazesmith.solvers.table import SOLVERS


def _list(call: Call) -> int:
    tables: dict[str, dict[str, Any]] = {
        "layouts": LAYOUTS,
        "algorithms": ALGORITHMS,
        "solvers": SOLVERS,
        "formats": FORMATS,
    }
    if call.as_json:
        print_json({heading: list(table) for heading, table in tables.items()})
        return 0
    for heading, table in tables.items():
        show(heading.capitalize())
        for name, entry in table.items():
            show(f"  {name:<18}{entry.summary}")
    return 0


COMMAND = Command(
    "list", "List the layouts, algorithms, solvers and formats.", ("", "--json"), _list
)

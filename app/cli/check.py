"""The `check` command."""

from dataclasses import asdict, dataclass

from mazesmith.api.checking import check
from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, show
from mazesmith.core.options import Options, OptionSet, shared
from mazesmith.core.options.common import OBJECT


@dataclass(frozen=True)
class _CheckOptions(Options):
    heading = "Reading"

    object: str | None = shared(None, OBJECT)


def _run(call: Call) -> int:
    assert call.file
    with progress("Checking"):
        report = check(call.file, **call.typed)
    if call.as_json:
        print_json(asdict(report))
        return 0 if report.sound else 1
    rows = {
        "Watertight": "yes" if report.watertight else "no",
        "Bodies": f"{report.bodies:,}",
        "Genus": None if report.genus is None else f"{report.genus:,}",
        "Triangles": f"{report.triangles:,}",
        "Size": "{:.2f} x {:.2f} x {:.2f} mm".format(*report.size),
        "Volume": None if report.volume is None else f"{report.volume:,.0f} mm³",
        "Overhang": f"{report.overhang_area:,.1f} mm² beyond 45° from vertical",
    }
    show("\n".join(f"{name:<12}{value}" for name, value in rows.items() if value))
    show("The mesh is sound." if report.sound else f"Unsound: {'; '.join(report.faults)}.")
    return 0 if report.sound else 1


COMMAND = Command(
    "check",
    "Report on any STL, 3MF, OBJ, PLY or GLB file. Exits 1 if the mesh is unsound.",
    ("ring.stl", "ring.stl --json"),
    _run,
    OptionSet(_CheckOptions),
    reads="The mesh.",
)

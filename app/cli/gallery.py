"""The `gallery` command."""

from typing import Any

from mazesmith.cli.command import Command
from mazesmith.cli.console import print_json, progress, say
from mazesmith.core.errors import OptionError, counted
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import parse_option
from mazesmith.workers import WorkerOptions, cores


def _run(values: dict[str, Any]) -> int:
    from mazesmith.galleries import runner
    from mazesmith.gallery.build import SHOWCASE, build

    if len(values.get("output", [])) != 1:
        raise OptionError("Name one folder to build in, such as -o site.")
    site = parse_option("output", kinds.FILE, values["output"][0])
    recipes = parse_option("file", kinds.FILE, values.get("file", SHOWCASE))
    with progress("Building the gallery"):
        done = build(recipes, site, runner(WorkerOptions.pick(values).jobs or cores()))
    for title, error in done.failed:
        say(f"Failed: {title}: {error}")
    if values.get("json"):
        failed = [{"title": title, "error": error} for title, error in done.failed]
        print_json(done._asdict() | {"failed": failed, "index": str(site / "index.html")})
    else:
        failed_count = f", {len(done.failed):,} failed" if done.failed else ""
        say(
            f"Wrote {site / 'index.html'}: {counted(done.built, 'item')} built, "
            f"{done.unchanged:,} unchanged{failed_count}."
        )
    return 1 if done.failed else 0


COMMAND = Command(
    "gallery",
    "Build a static site from recipes, or with no file the showcase.",
    ("recipes.toml -o site", "recipes.toml -o site --jobs 1 --json"),
    _run,
    groups=(WorkerOptions,),
    reads="A TOML file of [[item]] tables.",
    needs_file=False,
    writes="The folder to build in.",
)

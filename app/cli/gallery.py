"""The `gallery` command."""

from dataclasses import dataclass

from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, say, say_notes
from mazesmith.core.errors import OptionError, counted
from mazesmith.core.options import OptionSet, shared
from mazesmith.core.options.common import ENCODING
from mazesmith.gallery.recipes import read_recipes
from mazesmith.gallery_runner import runner
from mazesmith.workers import WorkerOptions, cores


@dataclass(frozen=True)
class GalleryOptions(WorkerOptions):
    encoding: str | None = shared(None, ENCODING)


def _run(call: Call) -> int:
    from mazesmith.gallery.build import SHOWCASE, build
    from mazesmith.gallery.site import locked_site

    if len(call.outputs) != 1:
        raise OptionError("Name one folder to build in, such as -o site.")
    site, options = call.outputs[0], GalleryOptions.of(COMMAND.options.read(call.typed))
    with progress("Building the gallery"):
        running = runner(options.jobs or cores())
        recipes = read_recipes(call.file or SHOWCASE, running, options.encoding)
        say_notes(recipes.notes)
        with locked_site(site, lambda: say(f"Waiting for another build in {site}.")) as opened:
            done = build(recipes, opened, running)
    say_notes(done.notes)
    for title, error in done.failed:
        say(f"Failed: {title}: {error}")
    if call.as_json:
        failed = [{"title": title, "error": error} for title, error in done.failed]
        print_json(
            done._asdict()
            | {
                "failed": failed,
                "index": str(site / "index.html"),
                "notes": recipes.notes + done.notes,
            }
        )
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
    OptionSet(GalleryOptions),
    reads="A TOML file of [[item]] tables.",
    needs_file=False,
    writes="The folder to build in.",
)

"""The `studio` command."""

from dataclasses import dataclass

from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, say
from mazesmith.core.options import Options, OptionSet, kinds, option


@dataclass(frozen=True)
class StudioOptions(Options):
    heading = "Studio"

    port: int | None = option(
        None,
        kinds.whole(0, 65535),
        "On 127.0.0.1; 0 is any.",
        usual="8626, or any if that is taken",
    )
    no_browser: bool = option(False, kinds.SWITCH, "Only print the address.")


def _run(call: Call) -> int:
    import webbrowser

    from mazesmith.studio.server import serve

    options = StudioOptions.of(COMMAND.options.read(call.typed))

    def announce(url: str) -> None:
        say(f"The studio is at {url}. Ctrl-C stops it.")
        if call.as_json:
            print_json({"url": url})
        if not options.no_browser:
            webbrowser.open(url)

    serve(options.port, announce)
    return 0


COMMAND = Command(
    "studio",
    "Open a page in the browser that shows the maze while you change it.",
    ("", "--port 8000 --no-browser"),
    _run,
    OptionSet(StudioOptions),
)

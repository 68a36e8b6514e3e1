"""Designed routes, a book, the showcase, and the studio's previews."""

import json
import signal
import subprocess
from collections.abc import Iterator
from functools import partial
from urllib.request import ProxyHandler, build_opener

from timing import Install, Row, best_of

STUDIO = "-m mazesmith studio --port 0 --no-browser --json"


def tours(install: Install) -> Iterator[Row]:
    for side, seeds, most in ((30, 9, 20), (100, 5, 80), (300, 2, 600)):
        line = f"make --grid {side}x{side} --difficulty extreme -o a.svg --seed"
        slowest = max(install.mazesmith(f"{line} {seed}", 1)[0] for seed in range(seeds))
        i = install.yardstick_i()
        yield Row(f"process: extreme at {side}x{side}, slowest of {seeds}", slowest / i, "I", most)


def batches(install: Install) -> Iterator[Row]:
    for work, options, runs, most in (
        ("a book of 100", "--count 100", 1, 400),
        ("a children's book of 20", "--count 20 --age 6-8", 3, 50),
    ):
        seconds = install.mazesmith(f"book {options} --seed 1 -o a.pdf", runs)[0]
        yield Row(f"process: {work}: {seconds:.1f} s", seconds / install.yardstick_i(), "I", most)
    # A second build in one folder has nothing to do, so kernels are compiled in another.
    install.mazesmith("gallery -o warming", 1)
    seconds = install.run("-m", "mazesmith", "gallery", "-o", "site", runs=1)[0]
    i = install.yardstick_i()
    items = len(list((install.folder / "site/items").iterdir()))
    yield Row(
        f"process: the showcase, {seconds:.0f} s; each of {items} items",
        seconds / items / i,
        "I",
        3,
    )
    yield Row("… unchanged", install.mazesmith("gallery -o site")[0], "s", 2)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([install.python, *STUDIO.split()], cwd=install.folder, **pipes) as server:
        url, opener = json.loads(server.stdout.readline())["url"], build_opener(ProxyHandler({}))

        def preview(command: str, **options: str) -> None:
            job = json.dumps({"command": command, "options": options}).encode()
            assert "figures" in json.load(opener.open(f"{url}api/preview", job))

        try:
            yield Row(
                "studio: answer for 40x40",
                best_of(9, partial(preview, "make", grid="40x40")),
                "s",
                0.2,
            )
            yield Row("studio: answer for a ring", best_of(5, partial(preview, "ring")), "s", 1)
        finally:
            server.send_signal(signal.SIGINT)

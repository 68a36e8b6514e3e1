"""Run seeded random commands here and in an installed release, and list those that differ.

    uv run python benchmarks/against_release.py RELEASE_PYTHON [COUNT [FIRST_SEED]]

Compared are the exit status, the figures that the release prints, the words of each refusal, and
every file: an SVG as XML, and any other byte for byte.
"""

import contextlib
import hashlib
import io
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

from mazesmith.cli import run

FORMS = ("ring", "cylinder", "plate", "box", "surface")
COMMANDS = ("make",) * 8 + FORMS + ("solve", "solve", "stats", "fairness", "book", "gallery")

# Each flag's values. None stands for a switch.
CARVING = {
    "layout": "square hex triangle polar polygon octagon cairo voronoi penrose",
    "algorithm": "kruskal wilson prim aldous-broder hunt-and-kill growing-tree binary-tree "
    "sidewinder eller division",
    "grid": "6x5 12x8 8x3 1x1",
    "bias": "horizontal around",
    "braid": "0.3 1",
    "difficulty": "easy extreme",
    "start": "top farthest 1,1",
    "goal": "centre bottom-left",
    "route": "tour tour labyrinth",
}
RARE = {
    "rings": "3 6",
    "sectors": "12",
    "sides": "5",
    "wrap": None,
    "outline": "heart star cat circle",
    "text": "Al",
    "mask": "mask.txt",
    "invert": None,
    "islands": "largest",
    "border": "smooth stepped",
    "room": "2",
    "mix": "oldest=1,random=1",
    "weave": "0.6",
    "maze": "saved.json wrapped.json",
    "levels": "2 3",
    "via": "2,2 centre",
    "reveal-text": "I",
    "artwork": "owl fish",
    "shade": "round.png",
}
DRAWING = {
    "style": "hollow rounded corridors organic",
    "cell-size": "5 1cm",
    "wall-width": "1 3",
    "width": "120",
    "paper": "a5 6x9in",
    "title": "Way",
    "solution": None,
    "key": None,
    "heatmap": None,
    "marks": "dots none",
    "wall-colour": "navy",
    "machine": "laser plotter router",
    "kerf": "0.2",
    "solver": "dfs astar",
    "animate": "carve solve",
    "age": "4-6 adult",
    "caption": "Go",
    "language": "de",
}
SOLID = {"process": "fdm resin cast", "wall-width": "1 1.5", "multi-material": "black,gold"}
OWN = {
    "make": DRAWING,
    "ring": {"ring-size": "US10 EU52", "profile": "comfort domed", "inscription": "Ada"}
    | {"relief": "engraved openwork", "band-width": "3 7 12", "spinner": None, "no-doors": None},
    "cylinder": {"diameter": "30 45", "height": "25", "floor": None, "relief": "engraved"}
    | {"silhouette": "30,44,30", "cell-size": "7"},
    "plate": {"ball": "6", "lid": None, "width": "20 40 90", "wall-height": "2", "hole": "3"}
    | {"text": "Al", "relief": "engraved"},
    "box": {"nubs": "2 3", "fit-test": None, "assembled": None, "inner-height": "35"}
    | {"parts": "3", "emblem": "mask.txt", "difficulty": "hard"},
    "surface": {"shape": "mobius cube sphere egg pyramid", "diameter": "40 55", "cell-size": "8"}
    | {"layout": "voronoi faces"},
    "solve": {"solver": "dfs dijkstra astar wall-follower dead-end-filling", "compare": None}
    | {"start": "top 1,1", "goal": "farthest", "order": "NESW", "diagonal": None},
    "stats": {"start": "top 1,1", "goal": "farthest"},
    "fairness": {"algorithm": CARVING["algorithm"], "grid": "2x2 3x2", "layout": "hex"},
    "book": {"kdp": None, "worksheets": None, "per-page": "2 4", "paper": "6x9in", "title": "Way"}
    | {"style": "rounded", "difficulty": "easy"},
}


def flags(rng: random.Random, table: dict, share: float) -> dict:
    chosen = (name for name in table if rng.random() < share)
    return {name: table[name] and rng.choice(table[name].split()) for name in chosen}


def words(options: dict) -> list[str]:
    return [f"--{name}={value}" if value else f"--{name}" for name, value in options.items()]


def toml(options: dict) -> str:
    return "".join(f"{name} = {json.dumps(value or True)}\n" for name, value in options.items())


def random_command(seed: int) -> list[str]:
    """Also writes the files that it reads."""
    rng, command = random.Random(seed), COMMANDS[seed % len(COMMANDS)]
    Path("mask.txt").write_text("#########\n" * 3 + "###...###\n" * 2 + "#########\n" * 3)
    run(["make", "--grid=9x7", f"--seed={seed}", "-o", "saved.json", "-o", "saved.txt"])
    run(["make", "--grid=16x4", "--wrap", f"--seed={seed}", "-o", "wrapped.json"])
    run(["make", "--layout=polar", "--rings=4", f"--seed={seed}", "--dpi=100", "-o", "round.png"])

    def carving() -> dict:
        return flags(rng, CARVING, 0.15) | flags(rng, RARE, 0.025)

    if command == "gallery":
        tables = {"[defaults]": flags(rng, DRAWING, 0.1), "[[item]]": carving()}
        Path("in.toml").write_text("".join(f"{head}\n{toml(it)}" for head, it in tables.items()))
        return [command, "in.toml", "-o", "site", "--jobs=1"]
    own = words(flags(rng, OWN[command], 0.09 if command == "make" else 0.3))
    if command in ("solve", "stats"):
        return [command, rng.choice(("saved.json", "saved.txt", "round.png")), *own]
    own.append(f"--seed={seed}")
    if command == "fairness":
        return [command, *own, "--samples=300"]
    if command == "book":
        Path("in.toml").write_text(f"[[chapter]]\n{toml(carving())}")
        return [command, "in.toml", *own, "--count=3", "--jobs=1", "-o", "out.pdf"]
    if command == "make":
        second = rng.choice(("svg", "svg", "svg", "json", "pdf", "png", "dxf", "txt"))
        return [command, *own, *words(carving()), "-o", "out.svg", "-o", f"also.{second}"]
    own += words(flags(rng, SOLID, 0.2) | carving())
    return [command, *own, "-o", "out.stl", "-o", "out.svg", "-o", "out.json"]


def fingerprint(file: Path) -> str:
    """Hash a file. In an SVG, the order of attributes and the space between tags don't count."""
    content = file.read_bytes()
    if file.suffix == ".svg":
        elements = [
            (element.tag, sorted(element.items()), (element.text or "").strip())
            for element in ElementTree.fromstring(content).iter()
        ]
        content = repr(elements).encode()
    return hashlib.sha256(content).hexdigest()[:8]


def outcome(seed: int) -> dict:
    printed, said = io.StringIO(), io.StringIO()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        with contextlib.redirect_stderr(io.StringIO()):
            command = random_command(seed)
        shown = " ".join(command) + "".join(f" {it.read_text()!r}" for it in Path().glob("*.toml"))
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(said):
            found = {"status": run([*command, "--json"])}
        for file in sorted(Path().rglob("*.*")):
            found[str(file)] = fingerprint(file)
    figures = json.loads(printed.getvalue() or "{}")
    figures["failed"] = len(figures.get("failed", ()))
    found |= figures
    if found["status"] == 2:
        found["refusal"] = said.getvalue().strip().splitlines()[-1]
    return {"command": shown, "said": said.getvalue().strip(), "found": found}


def compare(release: str, count: str = "400", first: str = "0") -> bool:
    with tempfile.TemporaryDirectory() as folder:
        records = [Path(folder, name) for name in ("theirs", "ours")]
        running = [
            subprocess.Popen([python, __file__, "--record", record, count, first])
            for python, record in zip((release, sys.executable), records, strict=True)
        ]
        assert [it.wait() for it in running] == [0, 0]
        pairs = list(zip(*(json.loads(it.read_text()) for it in records), strict=True))
    tallies = defaultdict(Counter)
    for theirs, ours in pairs:
        before, now = theirs["found"], ours["found"]
        changes = [key for key in before if before[key] != now.get(key)]
        verdict = "differ" if changes else "refused by both" if now["status"] == 2 else "same"
        for command in ("all", ours["command"].split()[0]):
            tallies[command][verdict] += 1
        if changes:
            print(f"{ours['command']}\n  was: {theirs['said']}\n  now: {ours['said']}")
            for key in changes[:3]:
                print(f"  {key}: {before[key]!s:.300} -> {now.get(key)!s:.300}")
    for command, tally in tallies.items():
        print(f"{command:<9}", ", ".join(f"{n} {name}" for name, n in tally.most_common()))
    return not tallies["all"]["differ"]


if __name__ == "__main__":
    if sys.argv[1] == "--record":
        count, first = map(int, sys.argv[3:])
        outcomes = [outcome(seed) for seed in range(first, first + count)]
        Path(sys.argv[2]).write_text(json.dumps(outcomes))
    else:
        sys.exit(not compare(*sys.argv[1:]))

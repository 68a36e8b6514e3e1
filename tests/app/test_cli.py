import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from mazesmith.cli.dispatch import commands
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.tilings.table import LAYOUTS


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("make --grid 0x5", "at least 1 column"),
        ("make --grid=-3x5", "at least 1 column"),
        ("make --grid 20", "such as 20x15"),
        ("make --grid 100000x100000", "the limit is 20,000,000"),
        ("make --layout polar --rings 99999999", "the limit is"),
        ("make --layout polar --rings 0", "1 or more"),
        ("make --layout hexagonal", "Did you mean hex?"),
        ("make --algorithm kruskall", "Did you mean kruskal?"),
        ("make --start botom", "Did you mean bottom?"),
        ("make --layuot hex", "--layout"),
        ("mkae", "Did you mean make?"),
        ("make --seed 1 --seed 2", "given twice"),
        ("make --seed", "expected one argument"),
        ("make --mask a --encoding klingon", "unknown encoding"),
        ("make --cell-size 4 --wall-width 5", "would close the passages"),
        ("make --layout hex --cell-size 4 --wall-width 3", "would close the passages"),
        ("make --cell-size nan", "--cell-size nan"),
        ("make --cell-size -1", "--cell-size -1"),
        ("make --seed -1", "0 or more"),
        ("make --rings 5", "--layout polar"),
        ("make --sectors 5", "--layout polar"),
        ("make --layout polar --grid 5x5", "--rings"),
        ("make --layout polar --wrap", "can't wrap"),
        ("make --wrap --start left", "no left or right"),
        ("make --invert", "--mask"),
        ("make maze.svg", "Put -o before"),
        ("make --layout cairo --grid 1x4", "2x4"),
        ("make --sides 5", "--layout polygon"),
        ("make --layout polygon --sides 2", "from 3 to 100"),
        ("make --layout cairo --grid 10x5 --wrap", "8x5 or 12x5"),
        ("make --outline hart", "Did you mean heart?"),
        ("make --outline star --text A", "only one"),
        ("make --font a.ttf", "goes with --text"),
        ("make --text Adalbert --grid 12x12", "too few to read"),
        ("make --weave 1 --wall-width 2", "hide the crossings"),
        ("make --room 5 --goal 9,8", "For the room"),
        ("make -o a.gif", "--animate carve"),
        ("make --layout hex -o a.txt", "only square cells"),
        ("make --solver dfs", "goes with --solution"),
        ("make --heatmap --animate solve", "only one"),
        ("make --difficulty hrad", "Did you mean hard?"),
        ("solve missing.txt", "no file missing.txt"),
        ("solve a.txt --compare --key", "don't go together"),
        ("solve a.txt --solver bfs,dfs", "go with --compare"),
        ("make --ball 8", "goes with --machine laser"),
        ("make --count 30", "It goes with: book"),
        ("make --paper a44", "Did you mean a4?"),
        ("make --paper 8.5x11", "For inches"),
        ("make --paper a5 --margin 80", "leaves no room"),
        ("make --landscape", "goes with --paper"),
        ("make --wall-colour nvy", "Did you mean navy?"),
        ("make --wall-colour white", "same as --background"),
        ("make --title \U0010fffd", "No font on this computer has"),
        ("make --dpi 100", "also write: .png"),
        ("make --paper a3 --dpi 2400 -o a.png", "Leave out --dpi"),
        ("make --cell-size 900 -o a.pdf", "at most 5,080 mm"),
        ("make --kerf 0.2", "--machine laser"),
        ("make --machine laser --kerf 7", "wider than the passages"),
        ("make --machine laser --heatmap", "means nothing to a laser"),
        ("make --machine router --weave 1", "tunnels"),
        ("make --start-picture kept.svg", "is being read"),
        ("make --grid 20x20 --room 19", "outer wall"),
        ("make --braid 1.5", "from 0 to 1"),
        ("make --weave 0.5 --layout hex", "square cells"),
        ("make --mix newest", "growing-tree"),
        ("make --algorithm growing-tree --mix newst=2", "Did you mean newest?"),
        ("make --bias outward", "horizontal, vertical"),
        ("fairness --grid 50x50", "too many"),
        ("fairness --grid 4x4 --samples 9", "The picture holds"),
        ("ring --weave 1", "tunnels"),
        ("ring --rings 5", "is sized by --grid"),
        ("make --start 50,0", "Rows run from 0 to 19"),
        ("make --start 1,1 --goal 1,1", "same cell"),
        ("make --mask missing.png", "no file missing.png"),
        ("make --mask .", "Can't read"),
        ("make --maze kept.svg", "is being read"),
        ("make --maze a.json --seed 1", "already carved"),
        ("make -o maze.svgg", "Did you mean .svg?"),
        ("make -o maze.stl", "needs a solid"),
        ("make -o nowhere/maze.svg", "no folder nowhere"),
        ("make -o kept.svg/maze.svg", "no folder kept.svg"),
        (f"make -o {'long' * 80}.svg", "too long"),
        ("box --layout polar", "can't go round"),
        ("ring --layout hex --grid 31x3", "30x3 or 32x3"),
        ("ring --grid 200x20", "would close the passages"),
        ("ring --band-width 1", "--band-width 1"),
        ("ring --grid 20x3 --cell-size 3", "only one"),
        ("ring --wall-width 0.3", "--wall-width 0.6 or more"),
        ("ring --inscription " + "W" * 60, "at most"),
        ("ring --inscription A --relief openwork", "no inside"),
        ("ring --multi-material black", "give colours"),
        ("ring --multi-material black,gold", "also write: .stl"),
        ("cylinder --top-diameter 200", "more than 25"),
        ("plate --verify", "Give --ball"),
        ("plate --wrap", "can't carry a maze that wraps"),
        ("box --outline star", "all the way round"),
        ("box --goal centre", "from a door in the bottom rim"),
        (
            "box --layout octagon --nubs 3 --inner-diameter 13 --inner-height 27",
            "no room for a maze",
        ),
        ("box --clearance 2", "from 0.15 to 0.6"),
        ("box --grid 40x20", "would close the passages"),
        ("surface tors", "Did you mean torus?"),
        ("surface cube --layout hex", "--layout square"),
        ("surface egg --layout hex", "--layout voronoi or"),
        ("surface sphere --start top", "no sides"),
        ("cylinder --diameter 5", "no bore"),
        ("cylinder --diameter 9000 --height 9000", "the limit is 100,000"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(cli, line, words):
    Path("kept.svg").write_text("precious")
    status, out, err = cli(line, "-o", "kept.svg")
    assert (status, out) == (2, "")
    assert words in err
    assert err.count("\n") == 1
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [
        ("kept.svg", "precious")
    ]


def test_an_option_that_would_change_nothing_is_refused(cli):
    assert "--solution changes none" in cli("make --solution -o maze.json").err


def test_a_write_that_fails_midway_leaves_every_file_as_it_was(cli, monkeypatch):
    Path("a.svg").write_text("precious")
    write = Path.write_bytes

    def fill_the_disk(path, data):
        write(path, data[:10])
        if data.startswith(b"{"):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert "b.json: no space left" in cli("make -o a.svg -o b.json").err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.svg", "precious")]


def test_the_printed_seed_gives_the_same_bytes(cli):
    seed = re.search(r"seed (\d+)", cli("ring -o a.stl -o a.svg").err)[1]
    cli(f"ring --seed {seed} -o b.stl -o b.svg")
    for extension in ("stl", "svg"):
        assert Path(f"a.{extension}").read_bytes() == Path(f"b.{extension}").read_bytes()


def test_json_is_one_object_on_stdout(cli):
    result = json.loads(cli("make --grid 4x3 --seed 0 -o a.svg --json").out)
    assert (result["cells"], result["seed"], result["files"]) == (12, 0, ["a.svg"])


def test_list(cli):
    tables = json.loads(cli("list --json").out)
    assert (tables["layouts"], tables["algorithms"]) == (list(LAYOUTS), list(ALGORITHMS))
    text = cli("list").out
    assert all(name in text for names in tables.values() for name in names)


def test_version(cli):
    assert cli("--version")[:2] == (0, f"mazesmith {version('mazesmith')}\n")


@pytest.mark.parametrize("command", commands(), ids=lambda command: command.name)
@pytest.mark.sweep(keep=3)
def test_the_examples_in_the_help_run(cli, command, heart):
    assert (
        f"mazesmith {command.name} {command.examples[0][:30]}".strip()
        in cli(f"{command.name} -h").out
    )
    cli("make --grid 6x5 -o maze.json -o maze.txt")
    cli("ring -o ring.stl")
    Path("recipes.toml").write_text("[[item]]")
    for example in command.examples if command.name != "studio" else ():
        assert cli(f"{command.name} {example}").status == 0


@pytest.mark.parametrize(
    "spelling",
    [
        "--wall_width 1 --wall-color=red --solution=yes --key=false -o=b.svg",
        "--wall-width=1 --wall_colour red --solution=True -ob.svg",
        "--output b.svg --solution --wall-colour red --wall-width 1mm",
    ],
)
def test_other_spellings_give_the_same_file(cli, spelling):
    cli("make --seed 1 --wall-width 1 --wall-colour red --solution -o a.svg")
    assert cli(f"make --seed 1 {spelling}").status == 0
    assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes()


def test_an_argument_may_follow_the_flags(cli):
    assert '"shape": "cube"' in cli("surface --diameter 20 --json cube -o a.stl").out
    assert "given twice" in cli("surface cube --shape cube -o a.stl").err


def test_help_lists_every_command_and_leaves_out_what_a_form_refuses(cli):
    assert all(it.summary in cli("").out for it in commands())
    words = cli("box --help-all").out
    assert ("--nubs" in words, "--rings" in words, "polar" in words) == (True, False, False)


@pytest.mark.parametrize("style", ["rounded", "corridors"])
def test_an_option_that_changes_nothing_says_so(cli, style):
    said = cli(f"make --solution --smooth --style {style} -o a.svg")
    assert (said.status, f"--smooth changes nothing with --style {style}" in said.err) == (0, True)
    assert "Note" not in cli("make --solution --smooth -o a.svg").err


@pytest.mark.parametrize(
    "line", ["make --json --", "make --title=-- -o a.svg", "make --layout --help"]
)
def test_odd_command_lines(cli, line):
    assert cli(line).status == 0


@pytest.mark.parametrize("command", commands(), ids=lambda it: it.name)
def test_help_fits_a_screen_and_all_of_it_is_a_flag_away(cli, command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    short, whole = (cli(f"{command.name} {it}").out for it in ("--help", "--help-all"))
    assert sum(1 + max(len(line) - 1, 0) // 80 for line in short.splitlines()) <= 50
    assert "examples:" in short
    assert "--kerf" not in short
    assert all(f"--{it.name.replace('_', '-')}" in whole for it in command.options.shown)


ASK = {
    "bash": 'eval "$(mazesmith completion bash)"; COMP_LINE="{}"; COMP_POINT=${{#COMP_LINE}}; '
    '_python_argcomplete mazesmith 2>/dev/null; echo "${{COMPREPLY[@]}}"',
    "fish": 'mazesmith completion fish | source; complete -C "{}"',
}


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize("shell", ASK)
@pytest.mark.parametrize(
    ("line", "word"),
    [("make --layout he", "hex"), ("cyl", "cylinder"), ("ring --ring-s", "--ring-size")],
)
def test_a_shell_completes(shell, line, word):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not on the PATH")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = ASK[shell].format(f"mazesmith {line}")
    said = subprocess.run(
        [shell, "-c", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert said.stdout.split()[:1] == [word]

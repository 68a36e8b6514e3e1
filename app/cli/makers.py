"""The commands that make a maze and write it to files."""

from functools import partial
from pathlib import Path
from typing import Any

from mazesmith.cli.command import Command
from mazesmith.cli.console import print_json, progress, say, say_notes
from mazesmith.cli.terminal import check_terminal_looks, terminal_picture
from mazesmith.core.errors import counted
from mazesmith.core.files.disk import refuse_overwriting, write_files
from mazesmith.core.maze import Maze
from mazesmith.core.options.groups import files_named
from mazesmith.export.solid.model import MATERIALS, Solid
from mazesmith.recipes import MAKERS, Maker
from mazesmith.saving import rendered
from mazesmith.shapes.tilings.table import wrapping_layouts
from mazesmith.solving import maze_of
from mazesmith.splitting import split_options
from mazesmith.targets import plan_files


def _run(maker: Maker, values: dict[str, Any]) -> int:
    paths, as_json = values.pop("output", []), values.pop("json", False)
    sources = files_named(values, *maker.groups)
    recipe, looks = split_options(values, maker.solid)
    targets = plan_files(paths, looks, maker.solid) if paths or maker.solid else {}
    refuse_overwriting(targets, sources)
    if not targets:
        check_terminal_looks(looks)
    with progress("Making the maze"):
        subject = maker.subject(recipe, looks, targets)
        item, files = subject.solid or subject.maze, rendered(subject, targets)
        refuse_overwriting(files, sources)
        write_files(files)
        picture = "" if paths or as_json else terminal_picture(subject.maze, looks)
    print(picture, end="", flush=True)
    notes = list(dict.fromkeys((*item.notes, *subject.notes)))
    say_notes(notes)
    if as_json:
        print_json(_figures(item, list(files)) | {"notes": notes})
    else:
        say(_summary(item, list(files)))
    return 0


def _figures(item: Maze | Solid, files: list[Path]) -> dict[str, Any]:
    maze = maze_of(item)
    start, *goals = maze.layout.positions[[maze.start, *maze.goals]].tolist()
    figures = {
        "files": [str(file) for file in files],
        "seed": maze.recipe.get("seed"),
        "cells": maze.cells,
        "start": start,
        "goals": goals,
        "recipe": dict(maze.recipe),
    }
    if isinstance(item, Solid):
        figures |= {name: round(mm, 3) for name, mm in item.dimensions.items()}
        figures |= {
            "size": [round(mm, 3) for mm in item.mesh.size.tolist()],
            "volume": round(item.mesh.volume, 1),
            "parts": len(item.parts),
            "triangles": len(item.mesh.faces),
            "weights": {material: round(grams, 2) for material, grams in item.weights.items()},
            "proofs": item.proofs,
        }
    return figures


def _summary(item: Maze | Solid, files: list[Path]) -> str:
    maze = maze_of(item)
    facts = [counted(maze.cells, "cell")]
    facts += [
        f"{name} {maze.recipe[name]}"
        for name in ("layout", "algorithm", "seed")
        if name in maze.recipe
    ]
    written = f"Wrote {', '.join(map(str, files))}: " if files else ""
    lines = [f"{written}{', '.join(facts)}."]
    if isinstance(item, Solid):
        sizes = (f"{name.replace('_', ' ')} {mm:.2f} mm" for name, mm in item.dimensions.items())
        size = "{:.1f} x {:.1f} x {:.1f} mm".format(*item.mesh.size)
        parts = counted(len(item.parts), "part")
        lines.append(f"{', '.join(sizes).capitalize()}.")
        lines.append(f"Size {size}, volume {item.mesh.volume:,.0f} mm³, {parts}.")
        if weights := [
            f"{grams:.1f} g in {MATERIALS[name]}" for name, grams in item.weights.items()
        ]:
            lines.append(f"Weight {', '.join(weights)}.")
        lines += [f"Verified: {proof}" for proof in item.proofs]
    return "\n".join(lines)


_HELP = {
    "make": (
        "Make a flat maze. With no -o it is shown in the terminal.",
        "--grid 12x8 --difficulty hard",
        "--layout polar --rings 14 --seed 7 -o maze.svg -o maze.json",
        "--layout hex --grid 30x30 --mask heart.png --solution -o heart.svg",
        "--maze maze.json --solution -o answer.svg",
        "--text Ada --algorithm wilson -o ada.svg",
        "--paper a4 --title Escape --key --style rounded -o sheet.pdf",
        "--layout polar --width 200 --machine laser --ball 10 --kerf 0.15 -o cut.dxf",
        "--outline star --weave 0.6 --braid 0.3 -o star.svg",
    ),
    "ring": (
        "Make a finger ring with a maze around it.",
        "--ring-size US7 --layout hex --seed 7 -o ring.stl -o ring.svg",
        "--ring-size UK-N --profile comfort --process cast --inscription Ada -o ring.3mf",
    ),
    "cylinder": (
        "Make a tube, a pot or a cup with a maze around it.",
        "--diameter 60 --height 80 --layout triangle -o tube.stl",
        "--diameter 40 --top-diameter 2in --height 40 --floor -o cup.stl -o cup.png",
    ),
    "plate": (
        "Make a flat maze as a solid, or a ball maze.",
        "--layout polar --rings 5 --ball 6 --lid --verify -o plate.stl",
        "--maze maze.json --multi-material black,gold --solution -o plate.3mf",
    ),
    "box": (
        "Make a puzzle box, whose sleeve comes off only by way of the maze.",
        "--inner-diameter 30 --inner-height 50 --difficulty hard -o box.stl",
        "--fit-test --clearance 0.3 --verify -o trial.stl",
    ),
    "surface": (
        "Make one maze over a whole torus, Möbius strip, cube or sphere.",
        "cube --diameter 40 -o cube.stl -o net.svg",
        "mobius --layout hex --diameter 60 -o strip.glb",
    ),
}


def command(name: str) -> Command:
    maker, (summary, *examples) = MAKERS[name], _HELP[name]
    return Command(
        name,
        summary,
        tuple(examples),
        partial(_run, maker),
        groups=maker.groups,
        reads="torus, mobius, cube or sphere." if name == "surface" else None,
        needs_file=False,
        argument="shape",
        writes="A file to write; its extension picks the format. May be repeated.",
        hidden=maker.hidden,
        helps={"layout": f"One of: {', '.join(wrapping_layouts())}. Default: square."}
        if maker.wraps
        else {},
    )

"""The commands that make a maze and write it to files."""

from functools import partial
from pathlib import Path
from typing import Any

from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, say, say_notes, write
from mazesmith.cli.terminal import refuse_undrawn, terminal_picture
from mazesmith.core.errors import OptionError, counted
from mazesmith.core.files.disk import refuse_overwriting, write_files
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.export.solid.model import Solid
from mazesmith.export.text import unmarked_notes
from mazesmith.output.files import rendered, writable
from mazesmith.output.product import Product
from mazesmith.pipeline import produce, targets_for
from mazesmith.recipes.makers import Maker, maker

_FLAT_SUMMARY = "Make a flat maze. With no -o it is shown in the terminal."
_FLAT_OPTIONS = (
    *("layout", "grid", "rings", "outline", "mask", "artwork", "text", "reveal_text"),
    *("difficulty", "age", "seed", "paper", "title", "style", "key", "solution"),
)
_SOLID_OPTIONS = ("difficulty", "seed", "process", "multi_material")  # after a form's own
_FLAT_EXAMPLES = (
    "--grid 12x8 --difficulty hard",
    "--paper a4 --title Escape --age 6-8 --key -o sheet.pdf",
    "--layout polar --rings 14 --seed 7 -o maze.svg -o maze.json",
    "--text Ada --route tour -o ada.svg",
    "--outline heart -o play.html",
    "--layout hex --grid 30x30 --mask heart.png --solution -o heart.svg",
    "--maze maze.json --solution -o answer.svg",
    "--reveal-text YES --key -o yes.svg",
    "--layout polar --width 200 --machine laser --ball 10 --kerf 0.15 -o cut.dxf",
    "--outline star --weave 0.6 --braid 0.3 -o star.svg",
)


def maker_command(name: str) -> Command:
    """Return the command that makes a flat maze, or the form of this name."""
    form = maker(name).form
    return Command(
        name,
        form.summary if form else _FLAT_SUMMARY,
        form.examples if form else _FLAT_EXAMPLES,
        partial(_run, maker(name)),
        maker(name).options,
        argument=form.argument if form else None,
        writes="A file to write; its extension picks the format. May be repeated.",
        main_options=(*form.main_options, *_SOLID_OPTIONS) if form else _FLAT_OPTIONS,
    )


def _run(chosen: Maker, call: Call) -> int:
    recipe, sources = chosen.recipe(call.typed), chosen.options.files(call.typed)
    if not call.outputs:
        if recipe.form:
            raise OptionError("Name a file to write, such as -o maze.stl.")
        refuse_undrawn(recipe.output)
    targets = writable(targets_for(recipe, call.outputs)) if call.outputs else {}
    refuse_overwriting(targets, sources)
    with progress("Making the maze"):
        product = produce(recipe)
        files = rendered(product, targets)
        refuse_overwriting(files, sources)
        write_files(files)
        picture = "" if targets or call.as_json else terminal_picture(product)
    write(picture)
    say_notes(product.notes)
    if picture and picture.isascii():
        say_notes(unmarked_notes(product.maze))
    if call.as_json:
        print_json(_figures(product, list(files)) | {"notes": product.notes})
    else:
        say(_summary(product, list(files)))
    return 0


def _figures(product: Product, files: list[Path]) -> dict[str, Any]:
    """Return what --json prints."""
    maze, solid = product.maze, product.solid
    start, *goals = maze.layout.places([maze.start, *maze.goals]).tolist()
    figures = {
        "files": [str(file) for file in files],
        "seed": maze.recipe.get("seed"),
        "cells": maze.cells,
        "start": start,
        "goals": goals,
        "recipe": dict((solid or maze).recipe),
    }
    if size := _drawing_size(product):
        figures["size"] = [round(mm, 1) for mm in size]
    if solid:
        figures |= {name: round(mm, 3) for name, mm in solid.dimensions.items()}
        figures |= {
            "size": [round(mm, 3) for mm in solid.mesh.size.tolist()],
            "volume": round(solid.mesh.volume, 1),
            "parts": len(solid.parts),
            "triangles": len(solid.mesh.faces),
            "weights": {material: round(grams, 2) for material, grams in solid.weights.items()},
            "proofs": solid.proofs,
        }
    return figures


def _summary(product: Product, files: list[Path]) -> str:
    """Say what was made and written, in a few lines."""
    maze = product.maze
    facts = [counted(maze.cells, "cell")]
    if maze.layout.level_count > 1:
        facts += [counted(maze.layout.level_count, "level"), counted(len(maze.stairs), "stair")]
    for name in ("layout", "algorithm", "seed"):
        if name in maze.recipe:
            facts.append(f"{name} {maze.recipe[name]}")
    if files and (size := _drawing_size(product)):
        facts.append("{:.0f} x {:.0f} mm".format(*size))
    written = f"Wrote {', '.join(map(str, files))}: " if files else ""
    lines = [f"{written}{', '.join(facts)}."]
    if product.solid:
        lines += _solid_lines(product.solid)
    return "\n".join(lines)


def _drawing_size(product: Product) -> tuple[float, float] | None:
    """Return the size in mm of the main sheet, if a flat maze has been drawn."""
    if product.solid or not product.is_drawn:
        return None
    sheet = product.draw()
    return sheet.width, sheet.height


def _solid_lines(solid: Solid) -> list[str]:
    dimensions = (f"{name.replace('_', ' ')} {mm:.2f} mm" for name, mm in solid.dimensions.items())
    size = "{:.1f} x {:.1f} x {:.1f} mm".format(*solid.mesh.size)
    lines = [
        f"{', '.join(dimensions).capitalize()}.",
        f"Size {size}, volume {solid.mesh.volume:,.0f} mm³, {counted(len(solid.parts), 'part')}.",
    ]
    weights = [f"{grams:.1f} g in {MATERIALS[name].name}" for name, grams in solid.weights.items()]
    if weights:
        lines.append(f"Weight {', '.join(weights)}.")
    return lines + [f"Verified: {proof}" for proof in solid.proofs]

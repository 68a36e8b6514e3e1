"""The files of one run: checking their names before any work is done, and rendering them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.files.disk import check_writable
from mazesmith.core.messages import Message, Named, listed
from mazesmith.core.options import kinds
from mazesmith.export.drawing.model import Drawing, Point
from mazesmith.output.drawn import Drawn
from mazesmith.output.formats import FORMATS, SHADED, Format, format_named, unhonoured
from mazesmith.output.product import Product
from mazesmith.recipes.recipe import OutputOptions

Targets = Mapping[Path, Format]
_Writer = tuple[Path, Callable[[], bytes]]  # a file, and the function that makes its bytes


def plan_files(
    paths: Sequence[object], output: OutputOptions, solid: bool, least_page: Point = (0, 0)
) -> Targets:
    """Find the format of each file, and refuse any option that would change none of them.

    `least_page` is a size in mm that the drawing is sure to reach, which a format may refuse.
    """
    if not paths:
        raise OptionError(f"Name a file to write, such as maze.{'stl' if solid else 'svg'}.")
    files = [kinds.parse_option("output", kinds.FILE, path) for path in paths]
    targets = {file: _format_of(file, output, solid) for file in files}
    if unused := unhonoured(output, targets.values()):
        raise _unused_option_error(unused[0], output, solid)
    for file, format in targets.items():
        if format.needs_animation and not output.look.show.animate:
            raise OptionError.about(
                "{} is an animation. Add --animate=carve or --animate=solve.", file
            )
        if format.check_page:
            format.check_page(least_page, output.look)
    return targets


def writable(targets: Targets) -> Targets:
    """Check that each of the files can be written, and return the targets as they are."""
    for file in targets:
        check_writable(file)
    return targets


def file_names(stem: str, formats: Sequence[str], inputs: Iterable[Path]) -> list[str]:
    """Name a file for each format, avoiding the inputs: a mask heart.png gives heart-maze.png."""
    taken = {file.name.casefold() for file in inputs}
    while any(f"{stem}.{format}" in taken for format in formats):
        stem += "-maze"
    return [f"{stem}.{format}" for format in formats]


def rendered(product: Drawn, targets: Targets) -> dict[Path, bytes]:
    """Return the bytes of each target, and of the files that go with them."""
    files: dict[Path, bytes] = {}
    for path, write in writers(product, targets):
        data = write()
        if path in files and files[path] != data:
            raise OptionError(f"{path} would be written twice. Give another name.")
        files[path] = data
    return files


def writers(product: Drawn, targets: Targets) -> Iterator[_Writer]:
    """Yield the targets and the files that go with them, such as x-key.svg, without making any."""
    for target, format in targets.items():
        if not format.is_picture and not isinstance(product, Product):
            raise OptionError(f"This can only be a picture, and not {target}. Try .svg or .png.")
        for ending, write in format.render(product).items():
            yield _with_ending(target, ending), write
    if isinstance(product, Product) and product.solid:
        for ending, cutout in product.solid.cutouts.items():
            yield from _cutout_writers(cutout, ending, targets)


def _cutout_writers(cutout: Drawing, ending: str, targets: Targets) -> Iterator[_Writer]:
    """Yield a flat part of a solid, such as its lid: as SVG beside each target, and as any DXF."""
    from mazesmith.export.drawing.formats.svg import svg_bytes

    for target in targets:
        yield _with_ending(target.with_suffix(".svg"), ending), partial(svg_bytes, cutout)
        if target.suffix.lower() == ".dxf":
            from mazesmith.export.drawing.formats.dxf import dxf_bytes

            yield _with_ending(target, ending), partial(dxf_bytes, cutout)


def _with_ending(target: Path, ending: str) -> Path:
    return target.with_stem(f"{target.stem}-{ending}") if ending else target


def _format_of(file: Path, output: OutputOptions, solid: bool) -> Format:
    extension = file.suffix.lower().removeprefix(".")
    if extension not in FORMATS:
        possible = [
            f".{name}" for name, format in FORMATS.items() if solid or not format.needs_solid
        ]
        raise OptionError(
            f"Can't tell a format from the name {file}. {suggest(file.suffix, possible)}"
            f"End it in one of: {', '.join(possible)}."
        )
    if FORMATS[extension].needs_solid and not solid:
        raise OptionError(f"{file} needs a solid. Make a `plate`, a `ring` or the like.")
    return format_named(extension, output, solid)


def _unused_option_error(name: str, output: OutputOptions, solid: bool) -> OptionError:
    """Return the error for an option that changes no file, which lists the formats it changes."""
    changed: list[str] = []
    for extension, format in FORMATS.items():
        if not format.honours(name, output):
            continue
        if extension == "png" and solid and not SHADED.honours(name, output):
            changed.append(Message(".png with --view=flat"))
        else:
            changed.append(f".{extension}")
    return OptionError.about(
        "{} changes none of these files. Leave it out, or also write: {}.",
        Named(name),
        listed(changed),
    )

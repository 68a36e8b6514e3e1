"""The files of one run: checking their names before any work is done, and rendering them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.files.disk import check_writable
from mazesmith.core.messages import Message, Named, listed
from mazesmith.core.options import kinds
from mazesmith.export.drawing.model import Point
from mazesmith.output.drawn import Drawn
from mazesmith.output.formats import FORMATS, SHADED, Format, format_named, unhonoured
from mazesmith.output.product import Product
from mazesmith.recipes.recipe import OutputOptions

Targets = Mapping[Path, Format]


def plan_files(
    paths: Sequence[object], output: OutputOptions, solid: bool, least_page: Point = (0, 0)
) -> Targets:
    """Find the format of each file, and refuse any option that would change none of them."""
    if not paths:
        raise OptionError(f"Name a file to write, such as maze.{'stl' if solid else 'svg'}.")
    files = [kinds.parse_option("output", kinds.FILE, path) for path in paths]
    targets = {file: _format_of(file, output, solid) for file in files}
    for name in unhonoured(output, targets.values()):
        takers = [f".{ending}" for ending, it in FORMATS.items() if it.honours(name, output)]
        if solid and not SHADED.honours(name, output):
            takers = [Message(".png with --view=flat") if it == ".png" else it for it in takers]
        raise OptionError.about(
            "{} changes none of these files. Leave it out, or also write: {}.",
            *(Named(name), listed(takers)),
        )
    for file, format in targets.items():
        if format.needs_animation and not output.look.show.animate:
            raise OptionError.about(
                "{} is an animation. Add --animate=carve or --animate=solve.", file
            )
        if format.check_page:
            format.check_page(least_page, output.look)
    return targets


def writable(targets: Targets) -> Targets:
    for file in targets:
        check_writable(file)
    return targets


def file_names(stem: str, formats: Sequence[str], inputs: Iterable[Path]) -> list[str]:
    """Name a file for each format, avoiding the inputs: a mask heart.png gives heart-maze.png."""
    taken = {file.name.casefold() for file in inputs}
    while taken.intersection(names := [f"{stem}.{format}" for format in formats]):
        stem += "-maze"
    return names


def _format_of(file: Path, output: OutputOptions, solid: bool) -> Format:
    extension = file.suffix.lower().removeprefix(".")
    possible = [f".{name}" for name, it in FORMATS.items() if solid or not it.needs_solid]
    if extension not in FORMATS:
        raise OptionError(
            f"Can't tell a format from the name {file}. {suggest(file.suffix, possible)}"
            f"End it in one of: {', '.join(possible)}."
        )
    if FORMATS[extension].needs_solid and not solid:
        raise OptionError(f"{file} needs a solid. Make a `plate`, a `ring` or the like.")
    return format_named(extension, output, solid)


def rendered(product: Drawn, targets: Targets) -> dict[Path, bytes]:
    files: dict[Path, bytes] = {}
    for path, write in writers(product, targets):
        if files.setdefault(path, data := write()) != data:
            raise OptionError(f"{path} would be written twice. Give another name.")
    return files


def writers(product: Drawn, targets: Targets) -> Iterator[tuple[Path, Callable[[], bytes]]]:
    """The targets and the files that go with them, such as x-key.svg, and what makes each."""

    def named(target: Path, ending: str) -> Path:
        return target.with_stem(f"{target.stem}-{ending}") if ending else target

    solid = product.solid if isinstance(product, Product) else None
    for target, format in targets.items():
        if "ink" not in format.aspects and not isinstance(product, Product):
            raise OptionError(f"This can only be a picture, and not {target}. Try .svg or .png.")
        for ending, write in format.render(product).items():
            yield named(target, ending), write
    for ending, cutout in solid.cutouts.items() if solid else ():
        from mazesmith.export.drawing.formats.svg import svg_bytes

        for target in targets:
            yield named(target.with_suffix(".svg"), ending), partial(svg_bytes, cutout)
            if target.suffix.lower() == ".dxf":
                from mazesmith.export.drawing.formats.dxf import dxf_bytes

                yield named(target, ending), partial(dxf_bytes, cutout)

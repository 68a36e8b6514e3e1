"""A maze as one web page on which it is played, with nothing to fetch."""

import base64

from mazesmith.core.errors import OptionError
from mazesmith.core.messages import Message, Named
from mazesmith.gallery.pages import page_alone
from mazesmith.output import previews
from mazesmith.output.product import Product

MOST_CELLS = 40_000  # which make a page of about 5 MB
_MARGIN = 4.0  # mm


def why_unplayable(product: Product) -> str | None:
    """Say why there can be no page, as far as is known without drawing it."""
    if product.look.sheet.fold or product.look.show.overlay:
        other = Named("fold" if product.look.sheet.fold else "overlay")
        return Message("A page to play on doesn't go with {}. Leave that out.", other)
    if product.maze.cells > MOST_CELLS:
        return f"Too large to play: the limit is {MOST_CELLS:,} cells."
    return None


def html_bytes(product: Product) -> bytes:
    """Write the page. It holds the solution only if that or a key was asked for."""
    show = product.look.show
    puzzle = product.with_output(solution=False, key=False, animate=None, level_per_page=False)
    puzzle = puzzle.with_output(title=None)  # it heads the page, where zooming can't crop it
    if product.maze.layout.level_count > 1:  # spread over paper, levels leave the screen blank
        puzzle = puzzle.with_output(paper=None, margin=_MARGIN)
    if reason := why_unplayable(product) or previews.why_unplayable(puzzle, MOST_CELLS):
        raise OptionError(reason)
    product.drawing_notes.extend(puzzle.drawing_notes)

    views = [previews.View("puzzle", "Puzzle")]
    if show.solution or show.key:
        views.append(
            previews.View("answer", "Solution", [_picture(puzzle.with_output(solution=True))])
        )
    shown = {
        "views": [view._asdict() for view in views],
        "opens": "puzzle",
        "board": previews.board(puzzle),
    }
    return page_alone(product.look.sheet.title, _picture(puzzle), shown)


def _picture(product: Product) -> str:
    (svg,) = previews.svg_pages([previews.on_screen(product.sheets[""], product)])
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"

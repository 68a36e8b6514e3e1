"""The `book` command."""

from mazesmith.books.files import book_targets
from mazesmith.books.making import write_book
from mazesmith.books.options import BOOK_OPTIONS
from mazesmith.books.reading import read_book
from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, say, say_notes
from mazesmith.core.errors import OptionError, counted
from mazesmith.workers import cores


def _run(call: Call) -> int:
    if not call.outputs:
        raise OptionError("Name a file to write, such as -o book.pdf.")
    targets = book_targets(call.typed_outputs)
    with progress("Making the book"):
        recipe = read_book(call.file, call.typed)
        say_notes(recipe.notes)  # at once, since a wrong encoding may be why it is refused
        book = write_book(recipe, targets, cores())
    say_notes(note for note in book.notes if note not in recipe.notes)
    if call.as_json:
        print_json(book._asdict())
    else:
        puzzles = counted(len(book.puzzles), "puzzle")
        say(f"Wrote {', '.join(book.files)}: {puzzles} on {book.pages} pages, seed {book.seed}.")
    return 0


COMMAND = Command(
    "book",
    "Make a puzzle book, or worksheets for a class, as one PDF with the answers at the back.",
    (
        "--count 20 --paper 6x9in --kdp --seed 1 -o book.pdf",
        "--age 4-6 --count 2 --language es --cover cover.pdf -o libro.pdf",
        "--worksheets --count 4 --outline cat --cell-size 10 --title Cats -o class.pdf",
    ),
    _run,
    BOOK_OPTIONS,
    reads="A TOML file of options and [[chapter]] tables.",
    needs_file=False,
    writes="The PDF to write; or a folder/ for each puzzle as SVG, PNG and JSON, with answers.",
    main_options=(
        "count",
        "age",
        "difficulty",
        "paper",
        "title",
        "author",
        "per_page",
        "worksheets",
        "names",
        "outline",
        "ink",
        "language",
        "kdp",
        "cover",
        "seed",
    ),
)

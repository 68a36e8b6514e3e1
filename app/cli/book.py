"""The `book` command."""

from mazesmith.books.chapters import read_book
from mazesmith.books.making import book_target, make_book
from mazesmith.books.options import BOOK_OPTIONS
from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, say, say_notes
from mazesmith.core.errors import OptionError, counted
from mazesmith.core.files.disk import write_files
from mazesmith.workers import cores


def _run(call: Call) -> int:
    targets = [book_target(it) for it in call.outputs]
    if not targets:
        raise OptionError("Name a file to write, such as -o book.pdf.")
    with progress("Making the book"):
        recipe = read_book(call.file, call.typed)
        say_notes(recipe.notes)  # at once, since a wrong encoding may be why it is refused
        book = make_book(recipe, cores())
        write_files(dict.fromkeys(targets, book.pdf))
    say_notes(it for it in book.notes if it not in recipe.notes)
    names = list(map(str, targets))
    if call.as_json:
        print_json(
            {"files": names} | {key: it for key, it in book._asdict().items() if key != "pdf"}
        )
    else:
        puzzles = counted(len(book.puzzles), "puzzle")
        say(f"Wrote {', '.join(names)}: {puzzles} on {book.pages} pages, seed {book.seed}.")
    return 0


COMMAND = Command(
    "book",
    "Make a puzzle book, or worksheets for a class, as one PDF with the answers at the back.",
    (
        "--count 20 --paper 6x9in --kdp --seed 1 -o book.pdf",
        "--worksheets --count 4 --outline cat --cell-size 10 --title Cats -o class.pdf",
    ),
    _run,
    BOOK_OPTIONS,
    reads="A TOML file of options and [[chapter]] tables.",
    needs_file=False,
    writes="The PDF to write.",
)

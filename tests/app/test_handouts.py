"""Pages to hand out and send: cards, class sets and children's books."""

import io
import json
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import shapely
from PIL import Image

import mazesmith
from mazesmith.core.errors import InputError
from mazesmith.core.pictures.built_in import ground_of, subject
from mazesmith.core.pictures.names import SUBJECTS
from mazesmith.readers.names import read_names
from mazesmith.shapes.masks.cell_font import cell_ink, glyphs

CLASS = ("Ada", "Christopher Alexander", "Zoë")


def texts(file):
    return [page.get_textpage().get_text_range() for page in pdfium.PdfDocument(file)]


def picture(maze, **options):
    png = mazesmith.render(maze, "png", dpi=100, **options)
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


@pytest.mark.parametrize("letter", sorted(glyphs().keys() - {" "}))
def test_one_path_passes_every_cell_of_a_letter(letter):
    ink = cell_ink(letter)
    (path,) = ink.spelling
    assert sorted(path.tolist()) == np.argwhere(ink.pixels).tolist()
    assert (abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()


def test_happy_birthday_can_be_solved_by_hand_and_its_key_is_honest():
    maze = mazesmith.make(reveal_text="HAPPY BIRTHDAY", paper="a4", seed=2)
    path = mazesmith.solve(maze).path
    assert len(path) <= 1000
    key = picture(maze, paper="a4", solution=True, marks="none", words="colour-in=", no_footer=True)
    rows, columns = np.nonzero(key.sum(axis=2) < 700)
    cell = np.ptp(columns) / maze.recipe["grid"][0]
    assert cell * 25.4 / 100 >= 3.5
    x, y = (maze.centres * cell + (columns.min(), rows.min())).round().astype(int).T
    assert set(np.flatnonzero(key[y, x, 1] < 128)) == set(path)


def test_one_digit_keeps_a_childs_cells(cli):
    _, out, notes = cli("make --reveal-text 8 --age 6-8 --paper a4 --json -o a.pdf")
    assert json.loads(out)["recipe"]["grid"][1] <= 273 / 9
    assert not notes
    (text,) = texts("a.pdf")
    assert "colour it in" in text
    assert "seed" not in text


@pytest.mark.parametrize(("flags", "front"), [(["--reveal-text", "HAPPY BIRTHDAY"], 0), ([], 1)])
def test_a_card_folds(cli, flags, front):
    status, _, notes = cli("make --fold --title Sam -o a.pdf --caption", "With love", *flags)
    assert (status, "pencil" in notes) == (0, False)
    outside, inside = texts("a.pdf")
    assert ("Sam" in outside, inside) == (True, "With love")
    pixels = np.asarray(pdfium.PdfDocument("a.pdf")[0].render().to_pil().convert("RGB"), int)
    back, face = np.array_split(pixels[..., 0] - pixels[..., 1] > 80, 2, axis=front)
    assert back.any()
    assert not face.any()


@pytest.mark.parametrize(
    "text",
    [
        "Ada\nChristopher Alexander\n\nZoë\n",
        "1. Ada\r\n2. Christopher  Alexander\r\n3. Zoë",
        "Class 3B\nAda\nChristopher Alexander\nZoë",
        "Ada, Christopher Alexander, Zoë",
        "Ada\nAlexander, Christopher\nZoë",
        "Ada\nChristopher Alexander\nZoë\nTotal: 3",
        "\ufeffsep=;\nClass 3B;;\n;;\nNr;Name;Vorname\n"
        "1;Okafor;Ada\n2;Li;Christopher Alexander\n3;Wu;Zoë",
        'Pupil,Born\nAda,2020\n"Alexander, Christopher",2020\nZoë,2021\nTotal,3',
        "7\tAda\n8\tChristopher Alexander\n9\tZoë",
    ],
)
def test_a_class_list_is_read_as_teachers_save_it(text):
    Path("a.csv").write_bytes(text.encode())
    assert read_names(Path("a.csv"), None, None)[0] == CLASS


def test_a_column_in_doubt_is_asked_for_and_namesakes_are_told_apart():
    (file := Path("a.csv")).write_text("Okafor,Ada\nLi,Ada\nWu,Bo")
    with pytest.raises(InputError, match=r"2 \(Ada\)"):
        read_names(file, None, None)
    assert read_names(file, "2", None)[0] == ("Ada", "Ada", "Bo")
    (typed := Path("b.txt")).write_text("Okafor, Ada\nLi, Bo\n")
    assert read_names(typed, None, None)[0] == ("Ada Okafor", "Bo Li")
    file.write_text("Surname,First name\n" + file.read_text())
    assert read_names(file, None, None)[0] == ("Ada O.", "Ada L.", "Bo")


@pytest.mark.sweep(keep=0)
def test_a_class_set_is_equally_hard_and_its_answers_have_names(cli):
    Path("a.txt").write_text("\n".join([*CLASS, "Bo", "Li"]), "utf-8")
    _, out, _ = cli("book --worksheets --names a.txt --age 9-12 --seed 1 --jobs 1 --json -o a.pdf")
    mazes = [mazesmith.make(**puzzle["recipe"]) for puzzle in json.loads(out)["puzzles"]]
    assert [maze.recipe["plaque"] for maze in mazes] == [*CLASS, "Bo", "Li"]
    moves = [mazesmith.solve(maze).moves for maze in mazes]
    assert max(moves) <= 1.18 * min(moves)
    *sheets, four, one = texts("a.pdf")
    assert (len(sheets), all(name in four for name in CLASS), "Li" in one) == (5, True, True)


def test_chapters_share_a_page_of_answers():
    chapters = [{"count": 1, "grid": "6x6"}] * 4
    mazesmith.book("a.pdf", worksheets=True, chapters=chapters, seed=1)
    assert len(texts("a.pdf")) == 5


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize("flags", ["--pages 9", "--pages 24 --kdp", "--pages 7 --worksheets"])
def test_a_book_fills_its_pages(cli, flags):
    assert cli(f"book {flags} --grid 5x5 --difficulty easy --jobs 1 --seed 1 -o a.pdf")[0] == 0
    pages = texts("a.pdf")
    assert len(pages) == int(flags.split()[1])
    assert pages[-3]


def test_standard_colour_needs_72_pages(cli):
    status, _, error = cli("book --kdp --count 24 --paper-stock standard-colour -o a.pdf")
    assert (status, "72 to 600" in error) == (2, True)


def test_the_seed_orders_the_pictures_and_none_repeats():
    from mazesmith.books.reading import read_book

    def order(seed):
        book = read_book(None, {"age": "4-6", "seed": seed}, [{"count": 10}, {"count": 14}])
        return [it.shape(place)["artwork"] for it in book.chapters for place in range(it.size)]

    assert order(1) != order(2)
    assert sorted(order(1)) == sorted(order(2)) == sorted(SUBJECTS)


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize("name", SUBJECTS)
def test_a_picture_has_clear_doors_and_prints_in_black(name):
    maze = mazesmith.make(artwork=name, age="4-6", paper="8.5x11in", seed=1)
    artwork = maze.layout.artwork
    line = 1.9 * np.ptp(artwork.bounds) / np.ptp(subject(name).bounds)
    details = artwork.silhouette.difference(ground_of(artwork).buffer(2.5 * line))
    assert details.distance(shapely.multipoints(maze.layout.midpoints(list(maze.doors)))) > 0.5
    pixels = picture(maze, age="4-6", ink="black", goal_picture=name)
    assert np.ptp(pixels, axis=2).max() == 0
    assert (pixels == 255).mean() > 0.7


def test_a_young_childs_maze_has_a_figure_unless_words_are_asked_for():
    maze = mazesmith.make(grid="8x8", seed=1)
    assert np.ptp(picture(maze, age="4-6"), axis=2).max() > 100
    assert np.ptp(picture(maze, age="4-6", marks="words"), axis=2).max() == 0


def test_the_lessons_handout_has_a_legend_and_its_search_backs_up(cli):
    manual = (Path(__file__).parents[2] / "docs" / "lesson.md").read_text("utf-8")
    Path("a.txt").write_text(manual.split("```text")[-1].split("```")[0])
    assert cli("solve a.txt --compare --solver bfs,dfs --paper a4 -o a.pdf")[0] == 0
    assert "The order of the visits" in texts("a.pdf")[0]
    search = mazesmith.solve(mazesmith.load("a.txt"), solver="dfs")
    assert len(search.visited) >= len(search.path) + 2


def test_pupils_who_share_a_name_and_an_initial_are_told_apart():
    Path("a.csv").write_text("Surname,First name\nSmith,Emma\nStone,Emma\nLi,Emma\nLi,Bo\n")
    assert read_names(Path("a.csv"), None, None)[0] == ("Emma Smith", "Emma Stone", "Emma L.", "Bo")


def test_punctuation_and_accents_keep_the_font_of_cells():
    assert np.array_equal(cell_ink("Zoë's 9, Ben-Li").pixels, cell_ink("ZOES 9 BEN LI").pixels)
    maze = mazesmith.make(reveal_text="Happy Birthday, Ben!", paper="a4", seed=3)
    assert maze.cells < 4500


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize("seed", [1, 3])
@pytest.mark.parametrize("text", ["LEO\nIS 6", "6", "7\nTODAY", "SAM\nIS\n16", "ADA\n1"])
def test_no_line_of_the_way_touches_the_side_of_a_letter(text, seed):
    ink = cell_ink(text).pixels
    rows, columns = np.add(ink.shape, (6, 10)).tolist()
    maze = mazesmith.make(reveal_text=text, grid=(columns, rows), start="top", seed=seed)
    on_the_way = np.zeros((rows, columns), bool)
    on_the_way[tuple(maze.positions[mazesmith.solve(maze).path].T)] = True
    letters = np.pad(ink, ((3, 3), (5, 5)))
    beside = np.any([np.roll(letters, step, axis=1) for step in (-2, -1, 1, 2)], axis=0)
    assert on_the_way[letters].all()
    assert not (on_the_way & beside & ~letters).any()

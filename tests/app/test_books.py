import base64
import json
import re
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2 as pdfium
import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from judges import ink_box, page_text, pdf_objects
from PIL import Image

import mazesmith
from mazesmith.core.fonts.glyphs import default_font_file
from mazesmith.export.drawing.book import kdp

CHAPTERS = """\
title = "Cats & <Dogs>"
paper = "a5"
seed = 3

[[chapter]]
title = "Hearts"
count = 3
mask = "../heart.png"
per-page = 2

[[chapter]]
title = "Round"
count = 2
layout = "polar"
style = "rounded"
"""


@pytest.mark.sweep(keep=0)
def test_a_kdp_book(cli, heart):
    Image.open(heart).resize((1200, 800)).save(heart)
    flags = f"--count 20 --paper 6x9in --margin 0.25in --kdp --seed 1 --goal-picture {heart}"
    result = json.loads(cli(f"book {flags} --jobs 1 -o a.pdf --json").out)
    puzzles, book = result["puzzles"], pdfium.PdfDocument("a.pdf")
    moves = [mazesmith.stats(mazesmith.make(**it["recipe"])).wrong_moves for it in puzzles]
    assert moves == sorted(moves) == [it["wrong_moves"] for it in puzzles]
    assert list(dict.fromkeys(it["difficulty"] for it in puzzles)) == [
        "easy",
        "medium",
        "hard",
        "extreme",
    ]
    assert len({it["recipe"]["layout"] for it in puzzles}) > 6
    assert any("outline" in it["recipe"] for it in puzzles)

    assert len(book) == result["pages"] == 28
    numbers = [int(it) for page in book for it in re.findall(r"Maze (\d+)", page_text(page))]
    assert numbers == 2 * list(range(1, 21))
    for number, page in enumerate(book, start=1):
        assert page.get_size() == (432, 648)
        (left, top), (right, bottom) = np.abs(ink_box(page) - [(0, 0), (152.4, 228.6)]) + 0.25
        inner, outer = (left, right) if number % 2 else (right, left)
        assert inner >= 0.375 * 25.4
        assert min(outer, top, bottom) >= 0.25 * 25.4
        if "Maze " in page_text(page):
            assert str(number) in page_text(page).split()
            assert outer < inner - 2
        for text in pdf_objects(page, "TEXT"):
            assert pdfium.raw.FPDFFont_GetIsEmbedded(pdfium.raw.FPDFTextObj_GetFont(text))
            assert measured(pdfium.raw.FPDFTextObj_GetFontSize, text) >= 7
        for path in pdf_objects(page, "PATH"):
            assert measured(pdfium.raw.FPDFPageObj_GetStrokeWidth, path) >= 0.7499
    assert not any(book.get_metadata_dict().values())
    assert not re.search(rb"/(SMask|Annots|Outlines|ca|CA|Metadata)\b", Path("a.pdf").read_bytes())


def measured(getter, item):
    value = pdfium.raw.c_float()
    assert getter(item, value)
    return value.value


@pytest.mark.parametrize(
    ("pages", "inches"),
    [(24, 0.375), (150, 0.375), (152, 0.5), (302, 0.625), (502, 0.75), (828, 0.875)],
)
def test_the_inner_margin_grows_with_the_page_count(pages, inches):
    assert kdp.inner_margin((152.4, 228.6), 6.35, pages) == pytest.approx(inches * 25.4)


@pytest.mark.sweep(keep=0)
def test_the_same_bytes_at_any_number_of_jobs(cli):
    cli("book --count 7 --per-page 6 --seed 4 --jobs 2 -o two.pdf")
    mazesmith.book("one.pdf", count=7, per_page=6, seed=4)
    assert Path("one.pdf").read_bytes() == Path("two.pdf").read_bytes()
    counts = [page_text(page).count("Maze ") for page in pdfium.PdfDocument("one.pdf")]
    assert counts == [0, 0, 6, 1, 0, 7]


def test_no_two_are_alike(cli):
    flags = "--grid 3x2 --layout square --algorithm wilson --seed 1 --jobs 1 -o a.pdf --json"
    puzzles = json.loads(cli(f"book --count 4 {flags}").out)["puzzles"]
    assert len({frozenset(mazesmith.make(**it["recipe"]).opened.tolist()) for it in puzzles}) == 4
    assert "too few" in cli(f"book --count 16 {flags}").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_chapters_from_a_file(cli, heart, encoding):
    Path("books").mkdir()
    Path("books/a.toml").write_text(CHAPTERS, encoding, newline="\r\n")
    result = json.loads(cli("book books/a.toml --jobs 1 -o a.pdf --json").out)
    recipes = [it["recipe"] for it in result["puzzles"]]
    assert ["mask" in it for it in recipes] == [True] * 3 + [False] * 2
    assert [it["layout"] for it in recipes[3:]] == ["polar"] * 2
    heads = [page_text(page).splitlines()[0] for page in pdfium.PdfDocument("a.pdf")]
    assert heads[0] == "Cats & <Dogs>"
    _, *rows = page_text(pdfium.PdfDocument("a.pdf")[2]).splitlines()
    contents = [(title, heads[int(page) - 1]) for title, page in map(str.split, rows)]
    assert contents == [(title, title) for title in ("Hearts", "Round", "Answers")]


@pytest.mark.parametrize(
    ("flags", "text", "words"),
    [
        ("--kdp --count 5", "", "at least 24 pages"),
        ("--kdp --count 560 --paper 8.5x11in", "", "at most 590"),
        ("--kdp --margin 5", "", "0.25 in"),
        ("--kdp --paper a3", "", "KDP prints from"),
        ("--kdp --background ivory", "", "bleed"),
        ("--kdp --count 20 --grid 5x5 --wall-width 0.2", "", "0.75 pt"),
        ("--worksheets --kdp", "", "bound book"),
        ("--count 1 --paper a5", "notice = '" + "a" * 400 + "'", "too long to fit"),
        ("", "# nothing", "is empty"),
        ("--per-page 3", "", "1, 2, 4 or 6"),
        ("--count 9999", "", "from 1 to 2,000"),
        ("--paper 60x60 --per-page 6", "", "too small"),
        ("--title \U0010fffd", "", "No font on this computer has"),
        ("", "[[chapter]]\n[[chapter]]\nlayuot = 'hex'", "chapter 2: There is no option 'layuot'"),
        ("", "[[chapter]]\nlayout = 'hexx'", "chapter 1: --layout hexx"),
        ("", "[[chapter]]\ncount = 1\nmask = 'no.png'", "chapter 1: There is no file"),
        ("", "[[chapters]]\ncount = 2", "Did you mean chapter?"),
        ("", "[chapter]\ncount = 2", "double brackets"),
        ("", "grid = 20x15", "column 10): grid = 20x15"),
        ("", "[[chapter]]\nseed = 'abc'", "chapter 1: --seed abc"),
        ("", "[[chapter]]\nseed = -1", "chapter 1: --seed -1"),
        (
            "",
            "[[chapter]]\nfont = 'a.ttf'",
            "chapter 1: --font goes with --text, --plaque, --title,",
        ),
        ("", 'mask = "C:\\Users\\cat.png"', "Invalid hex value"),
        ("", "```toml\ncount = 2\n```", "line 1, column 1): ```toml"),
        ("--count 9", "[[chapter]]\ncount = 2", "add up to 2"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_reason(cli, flags, text, words):
    Path("a.toml").write_text(text or "seed = 1")
    status, _, err = cli(f"book a.toml {flags} --jobs 1 -o a.pdf")
    assert (status, err.count("\n"), Path("a.pdf").exists()) == (2, 1, False)
    assert words in err


def recipes_of(cli, flags):
    result = cli(f"book {flags} --seed 1 --jobs 1 -o a.pdf --json")
    assert not result.err
    return [it["recipe"] for it in json.loads(result.out)["puzzles"]]


@pytest.mark.sweep(keep=0)
def test_a_chapter_replaces_what_clashes_and_its_keys_have_any_case(cli, heart):
    Path("a.toml").write_text(
        "count = 3\ngrid = '16x16'\noutline = 'star'\n"
        f"[[Chapter]]\nCount = 2\nmask = '{heart}'\n[[Chapter]]\nrings = 12\n"
    )
    found = [("mask" in it, it.get("outline"), it.get("rings")) for it in recipes_of(cli, "a.toml")]
    assert found == [(True, None, None), (True, None, None), (False, "star", 12)]


@pytest.mark.parametrize(
    "flags",
    ["--paper 6x9in --weave 0.5", "--wall-width 2 --per-page 6", "--grid 45x45 --weave 0.5"],
)
@pytest.mark.sweep(keep=1)
def test_the_book_chooses_cells_and_walls_that_can_be_drawn(cli, flags):
    assert len(recipes_of(cli, f"--count 2 {flags}")) == 2


def test_words_get_cells_enough_to_be_read(cli):
    assert recipes_of(cli, "--count 1 --text Hello")[0]["grid"][0] >= 40


def test_a_font_for_another_script_needs_no_latin_letters(cli):
    font, cutter = TTFont(default_font_file()), subset.Subsetter()
    cutter.populate(text="\u03c0")
    cutter.subset(font)
    font.save("pi.ttf")
    Path("a.toml").write_text("author = 'Ann'\n[[chapter]]\ntitle = '\u03c0'", "utf-8")
    recipes_of(cli, "a.toml --count 1 --grid 3x3 --title \u03c0 --font pi.ttf")
    assert page_text(pdfium.PdfDocument("a.pdf")[0]).split() == ["\u03c0", "1", "puzzle", "Ann"]


def test_a_chapter_has_its_own_font(cli):
    italic = default_font_file().with_name("VeraIt.ttf")
    Path("a.toml").write_text(f"[[chapter]]\ntitle = 'One'\nfont = '{italic}'")
    recipes_of(cli, "a.toml --count 1 --grid 3x3")
    assert b"BitstreamVeraSans-Oblique" in Path("a.pdf").read_bytes()


@pytest.mark.parametrize(("paper", "margin"), [("210x148", 14), ("152x229", 35)])
def test_the_title_page_keeps_its_margins_and_nothing_overlaps(paper, margin):
    words = {"title": "The Big Book of Hard Mazes", "subtitle": "rainy days " * 8, "author": "Jo"}
    mazesmith.book("a.pdf", count=1, grid="3x3", paper=paper, margin=margin, **words)
    page = pdfium.PdfDocument("a.pdf")[0]
    (_, top), (_, bottom) = ink_box(page)
    assert margin <= top < bottom <= int(paper[-3:]) - margin
    spans = sorted(it.get_bounds()[1::2] for it in page.get_objects())
    assert all(below[1] <= above[0] for below, above in pairwise(spans))


def test_hollow_walls_have_lines_that_a_press_can_hold(cli):
    recipes_of(cli, "--count 1 --grid 45x45 --style hollow")
    paths = pdf_objects(pdfium.PdfDocument("a.pdf")[2], "PATH")
    wall, core = (measured(pdfium.raw.FPDFPageObj_GetStrokeWidth, it) for it in paths[:2])
    assert (wall - core) / 2 == pytest.approx(0.75, abs=0.001)


@pytest.mark.parametrize("size", ["--cell-size 10", "--difficulty medium"])
def test_worksheets_are_of_one_size_and_each_has_the_title_and_a_line_for_a_name(cli, size):
    recipes = recipes_of(cli, f"--worksheets --count 5 --outline cat {size} --title Cats")
    assert len({(it["layout"], *it["grid"]) for it in recipes}) == 1
    pages = [page_text(page) for page in pdfium.PdfDocument("a.pdf")]
    assert [("Cats" in it, "Name:" in it) for it in pages] == [(True, True)] * 5 + [
        (False,) * 2
    ] * 2
    assert re.findall(r"Maze (\d)", "".join(pages)) == list("1234512345")


@pytest.mark.parametrize("grid", ["12x2", "5x5"])
def test_a_puzzle_with_no_room_for_its_traps_gets_an_easier_label(cli, grid):
    flags = f"--count 2 --grid {grid} --layout square --difficulty extreme --seed 1 --jobs 1"
    book = json.loads(cli(f"book {flags} -o a.pdf --json").out)
    assert "extreme" not in {it["difficulty"] for it in book["puzzles"]}
    assert any("easier label is on 2 puzzles" in it for it in book["notes"])


def test_a_notice_takes_the_place_of_the_seed():
    mazesmith.book("a.pdf", count=1, grid="3x3", notice="\u00a9 2026 Ann\n\nISBN 1")
    assert page_text(pdfium.PdfDocument("a.pdf")[1]).splitlines()[2:] == [
        "\u00a9 2026 Ann",
        "ISBN 1",
    ]


def test_for_the_press_each_part_opens_on_the_right_where_the_contents_say(cli):
    Path("a.toml").write_text("[[chapter]]\ntitle='A'\n[[chapter]]\ntitle='B'\nanswers-per-page=1")
    recipes_of(cli, "a.toml --kdp --count 12 --grid 4x4 --layout square --difficulty easy")
    pages = [page_text(page).splitlines() for page in pdfium.PdfDocument("a.pdf")]
    assert pages[2][1:] == ["A 5", "B 13", "Answers 21"]
    assert [pages[at][0] for at in (4, 12, 20)] == ["A", "B", "Answers"]
    assert len(pages) == 21 + 2 + 6 + 1


@pytest.mark.sweep(keep=0)
def test_kdp_pictures_have_300_dpi(cli):
    flags = "--kdp --count 20 --grid 4x4 --layout square --jobs 1 --start-picture"
    Image.new("RGB", (60, 60), "red").save("small.png")
    assert "small.png has 60 pixels" in cli(f"book {flags} small.png -o a.pdf").err
    data = base64.b64encode(Path("small.png").read_bytes()).decode()
    image = (
        f'<image width="2" height="2" transform="scale(4)" href="data:image/png;base64,{data}"/>'
    )
    Path("wrapped.svg").write_text(f'<svg viewBox="0 0 9 9">{image}</svg>')
    assert "wrapped.svg has 60 pixels" in cli(f"book {flags} wrapped.svg -o a.pdf").err
    dot = '<svg viewBox="0 0 210 297"><circle cx="50" cy="50" r="9" fill="red"/></svg>'
    Path("dot.svg").write_text(dot)
    assert cli(f"book {flags} dot.svg -o a.pdf").status == 0
    (picture,) = pdf_objects(pdfium.PdfDocument("a.pdf")[2], "IMAGE")
    assert picture.get_metadata().horizontal_dpi >= 300


@pytest.mark.parametrize(("flag", "unseen"), [("--kdp", 0), ("", 1)])
def test_only_a_book_for_the_press_has_no_unseen_text(cli, flag, unseen):
    cli(
        f"book {flag} --count 20 --grid 3x3 --layout square --jobs 1 -o a.pdf --title", "I \u2665 U"
    )
    texts = pdf_objects(pdfium.PdfDocument("a.pdf")[0], "TEXT")
    assert [pdfium.raw.FPDFTextObj_GetTextRenderMode(it) for it in texts].count(3) == unseen


@pytest.mark.parametrize(
    ("inches", "white", "cream"),
    [
        ((6, 9), 828, 776),
        ((8.25, 8.25), 800, 750),
        ((8.27, 11.69), 780, 730),
        ((8.5, 11), 590, 550),
    ],
)
def test_kdps_page_limit_depends_on_the_trim(inches, white, cream):
    paper = tuple(25.4 * it for it in inches)
    kdp.inner_margin(paper, 14, white)
    with pytest.raises(mazesmith.OptionError, match=f"at most {white} pages"):
        kdp.inner_margin(paper, 14, white + 2)
    assert [len(list(kdp.paper_notes(paper, it))) for it in (cream, cream + 2)] == [0, 1]


def test_an_option_that_no_chapter_can_take_is_named(cli):
    Path("a.toml").write_text("[[chapter]]\ncount = 1\nlayout = 'hex'")
    assert "--weave is not used" in cli("book a.toml --weave 0.3 -o a.pdf").err


def test_a_book_says_what_a_single_maze_would(cli):
    said = cli("book --count 2 --outline cat --grid 6x6 --smooth --style rounded -o a.pdf").err
    assert said.count("the cat is lost") == said.count("--smooth changes nothing") == 1


@pytest.mark.parametrize(
    ("flags", "labels"),
    [
        ("--count 12", ["Easy", "Medium", "Hard", "Extreme"]),
        ("--count 8 --per-page 6 --route tour", ["Easy", "Medium", "Hard", "Extreme"]),
        ("--count 8 --age adult", ["Hard", "Extreme"]),
        ("--count 6 --age 9-12", ["Medium", "Hard"]),
    ],
)
@pytest.mark.sweep(keep=1)
def test_every_puzzle_has_its_label_and_they_rise(cli, flags, labels):
    book = json.loads(cli(f"book {flags} --seed 1 --jobs 1 -o a.pdf --json").out)
    puzzles = book["puzzles"]
    text = " ".join(page_text(page) for page in pdfium.PdfDocument("a.pdf"))
    each = len(puzzles) // len(labels)
    assert re.findall(r"Maze \d+\s+(Easy|Medium|Hard|Extreme)", text) == list(
        np.repeat(labels, each)
    )
    moves = [it["wrong_moves"] for it in puzzles]
    assert moves == sorted(moves)
    assert book["notes"] == []


def test_layouts_take_turns(cli):
    recipes = recipes_of(cli, "--count 6 --layout square,hex --layout polar")
    assert [it["layout"] for it in recipes] == ["square", "hex", "polar"] * 2
    assert "--rings" in cli("book --layout polar,hex --rings 4 -o a.pdf").err


def test_a_book_for_adults_has_weaves_shapes_and_levels_and_their_rules(cli):
    recipes = recipes_of(cli, "--count 8 --age adult --paper 6x9in")
    assert {"weave", "outline", "levels"} <= set().union(*recipes)
    front = " ".join(page_text(pdfium.PdfDocument("a.pdf")[page]) for page in range(3))
    assert "bridge" in front and "Stairs" in front


def test_the_way_is_the_darkest_thing_in_an_answer(cli):
    cli("book --count 1 --grid 9x9 --layout square --solution-colour black --seed 1 -o out/")
    (answer,) = Path("out").glob("*answer*.svg")
    root = ElementTree.parse(answer).getroot()
    walls, way = (root.find(f".//*[@id='{name}']").get("stroke") for name in ("walls", "solution"))
    assert (way, int(walls[1:3], 16) > 128) == ("#000000", True)


def test_a_puzzle_of_a_book_can_be_sent_to_play(cli):
    book = json.loads(cli("book --count 2 --grid 12x12 --seed 1 --json -o loose/").out)
    again = mazesmith.make(**book["puzzles"][1]["recipe"])
    assert np.array_equal(mazesmith.load("loose/puzzle-02.json").passages, again.passages)
    assert cli("make --maze loose/puzzle-02.json -o friend.html").status == 0

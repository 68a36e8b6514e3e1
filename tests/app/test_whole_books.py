"""Covers, ages, languages and the words of a book."""

import json
import re
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from judges import page_pixels, page_text

import mazesmith
from mazesmith.export.drawing.words import LANGUAGES, words_in

QUICK = "book --grid 5x5 --layout square --seed 1 --jobs 1"


def texts(file):
    return [page_text(it) for it in pdfium.PdfDocument(file)]


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize(
    ("stock", "count", "inches"), [("white", 18, 0.002252), ("cream", 64, 0.0025)]
)
def test_the_cover_is_sized_from_the_pages(cli, stock, count, inches):
    flags = f"--count {count} --paper 6x9in --kdp --paper-stock {stock} --cover c.pdf -o b.pdf"
    result = cli(f"{QUICK} {flags} --author Ada --blurb", "Words <for> the back")
    pages, (cover,) = len(pdfium.PdfDocument("b.pdf")), pdfium.PdfDocument("c.pdf")
    size = np.divide(cover.get_size(), 72)
    assert size == pytest.approx((12.25 + pages * inches, 9.25), abs=1e-3)
    assert "Ada" in page_text(cover) and "Words <for> the back" in page_text(cover)
    is_white = page_pixels(cover, 100 / 25.4).min(axis=2) > 200  # 100 pixels an inch
    assert is_white[770:885, 390:585].all()  # the barcode's room
    assert not is_white[:37].any() and not is_white[-37:].any() and not is_white[:, :37].any()
    spine = is_white[:, 613 : round(612 + 100 * pages * inches)]
    assert spine.any() == (pages >= 80) == ("spine is blank" not in result.err)
    assert not spine[:, :5].any() and not spine[:, -5:].any()


def test_a_childs_book_in_spanish(cli):
    line = "book --age 4-6 --language es --count 3 --paper a5 --seed 1 --jobs 1 --json"
    puzzles = json.loads(cli(f"{line} -o b.pdf -o loose/").out)["puzzles"]
    assert [it["recipe"]["artwork"] for it in puzzles] == ["elephant", "dog", "cat"]
    assert {it["recipe"]["route"] for it in puzzles} == {"tour"}
    pages = texts("b.pdf")
    assert "Este libro es de" in pages[2] and "elefante" in pages[4] and "Inicio" in pages[4]
    assert not re.search(r"\b(Maze|the|Answers?|Start|easy)\b", " ".join(pages))
    assert {it.name for it in Path("loose").iterdir()} == {
        f"{kind}-0{n}.{it}" for kind in ("puzzle", "answer") for n in "123" for it in ("svg", "png")
    } | {f"puzzle-0{n}.json" for n in "123"}


def test_older_solvers_get_more_cells_and_decisions():
    ages = ("4-6", "6-8", "9-12", "adult")
    figures = [mazesmith.stats(mazesmith.make(age=it, paper="a5", seed=1)) for it in ages]
    assert (np.diff([it.cells for it in figures]) > 0).all()
    assert (np.diff([it.real_decisions for it in figures[1:]]) > 0).all()


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_word_with_its_blanks(language):
    def blanks(words):
        return {key: set(re.findall(r"\{\w+\}", it)) for key, it in words.items()}

    assert blanks(words_in(language)) == blanks(words_in("en"))


def test_words_are_replaced_or_left_off(cli):
    Path("b.toml").write_text(
        'count = 2\nmarks = "words"\ncaption = ["One", "Two"]\ntitle = "Лабиринт"\n'
        '[words]\nmaze = "No. {number}"\nstart = "Go"\ngoal = ""',
        "utf-8",
    )
    assert cli(f"{QUICK} b.toml --no-labels --weave 0.5 --belongs-to -o b.pdf").status == 0
    title, rules, owner, first, second, *_ = texts("b.pdf")
    assert "Лабиринт" in title and "bridge" in rules and "belongs" in owner
    assert set(first.split()) == {"No.", "1", "One", "Go", "Лабиринт", "4"}
    assert "Two" in second
    assert "has no {n}" in cli(f"{QUICK} --words maze={{n}} -o b.pdf").err


@pytest.mark.sweep(keep=0)
def test_shapes_are_taken_in_turn(cli, heart):
    Path("masks").mkdir()
    for name in "ab":
        Path(f"masks/{name}.png").write_bytes(heart.read_bytes())
    for key, given, expected in (
        ("outline", "star,heart", ["star", "heart", "star"]),
        ("mask", "masks", ["a", "b", "a"]),
    ):
        line = f"book --count 3 --grid 14x14 --{key} {given} --jobs 1 --json -o b.pdf"
        puzzles = json.loads(cli(line).out)["puzzles"]
        assert [Path(it["recipe"][key]).stem for it in puzzles] == expected


@pytest.mark.parametrize(
    ("paper", "size"), [("a0", (841, 1189)), ("a6", (105, 148)), ("tabloid", (279.4, 431.8))]
)
def test_paper_sizes(paper, size):
    mazesmith.save(mazesmith.make(grid="5x5"), "a.pdf", paper=paper)
    (page,) = pdfium.PdfDocument("a.pdf")
    assert np.array(page.get_size()) / 72 * 25.4 == pytest.approx(size, abs=0.01)


def test_artwork_bridges_and_stairs_fit_a_small_page(cli):
    chapters = ("artwork = ['cat', 'dog']", "weave = 0.6", "levels = 2")
    Path("b.toml").write_text("".join(f"[[chapter]]\ncount = 2\n{it}\n" for it in chapters))
    result = cli("book b.toml --paper a5 --seed 1 --jobs 1 -o b.pdf")
    assert result.status == 0, result.err
    assert "bridge" in texts("b.pdf")[2] and "Stairs" in texts("b.pdf")[2]

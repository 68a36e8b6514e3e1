"""Bytes to text, through each kind of file that is read."""

import json
from pathlib import Path

import pypdfium2
import pytest

import mazesmith
from mazesmith.core.files.text import decode

BLOCKS = "█████\n█S  █\n███ █\n█E  █\n█████\n"
DOTS = BLOCKS.replace("█", "#").replace(" ", "·")
GALLERY = '# Мой сборник\ntitle = "Лабиринт"\n\n[[item]]\ngrid = "3x3"\n'


def test_a_floor_of_dots_in_a_code_page_is_read_with_a_note(cli):
    Path("a.txt").write_bytes(DOTS.encode("cp1252"))
    guessed = json.loads(cli("solve a.txt --json").out)
    assert guessed["moves"] == 6
    assert "a.txt is not Unicode, and was read as cp1252" in "".join(guessed["notes"])
    told = json.loads(cli("solve a.txt --json --encoding cp1252").out)
    assert told["moves"] == 6
    assert told["notes"] == [note for note in guessed["notes"] if "Unicode" not in note]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (BLOCKS + "\x1a", "cp437"),
        (BLOCKS.replace("█", "×"), "cp1252"),
    ],
)
def test_a_maze_that_chardet_mistakes_is_put_right_by_the_encoding(cli, text, encoding):
    Path("a.txt").write_bytes(text.encode(encoding))
    guessed = cli("solve a.txt --json")
    assert "give --encoding" in guessed.out + guessed.err
    told = json.loads(cli(f"solve a.txt --json --encoding {encoding} --wall-chars {text[0]}").out)
    assert (told["moves"], told["notes"]) == (6, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_brings_no_note(encoding):
    Path("a.txt").write_bytes(BLOCKS.encode(encoding))
    assert mazesmith.load("a.txt").notes == ()


def test_a_cyrillic_title_comes_out_right(cli):
    Path("a.toml").write_bytes(GALLERY.encode("cp1251"))
    assert "read as cp1251" in cli("gallery a.toml -o site").err
    assert "Лабиринт" in Path("site/index.html").read_text()


def test_the_encoding_can_be_named(cli):
    Path("a.toml").write_bytes(GALLERY.replace("Лабиринт", "迷路").encode("cp932"))
    assert "read as" not in cli("gallery a.toml -o site --encoding cp932").err
    assert "迷路" in Path("site/index.html").read_text()
    assert "a.toml is not in utf-8" in cli("gallery a.toml -o site --encoding utf-8").err


def test_a_western_book_title_comes_out_right():
    Path("a.toml").write_bytes('title = "Größe"\ncount = 1\n'.encode("cp1252"))
    with pytest.warns(UserWarning, match="read as cp1252"):
        mazesmith.book("a.pdf", "a.toml")
    assert "Größe" in pypdfium2.PdfDocument("a.pdf")[0].get_textpage().get_text_bounded()


@pytest.mark.parametrize("flag", ["--mask", "--start-picture"])
def test_masks_and_pictures_take_the_encoding_too(cli, flag):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><!-- Für Jörg -->'
    Path("a.svg").write_bytes(f'{svg}<circle cx="4" cy="4" r="4"/></svg>'.encode("cp1252"))
    assert "was read as cp1252" in cli(f"make {flag} a.svg -o b.svg").err
    assert cli(f"make {flag} a.svg --encoding cp1252 -o b.svg").err.startswith("Wrote")
    assert "--encoding goes with" in cli("make --encoding cp1252").err


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("A: Café, C\nCafé: Orléans", "cp1252"),
        ('title = "ЛАБИРИНТ"', "cp1251"),
        (DOTS, "cp1252"),
    ],
)
def test_short_texts_are_not_mistaken(text, encoding):
    assert decode(text.encode(encoding), "a").text == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('title = "åäö"', "cp1252"),
        ("×××××\n×S.G×\n×××××", "cp1252"),
        ("\x1b[1mMaze\x1b[0m\n#S.G#", "ascii"),
    ],
)
def test_a_short_text_is_never_mistaken_in_silence(text, encoding):
    data = text.encode(encoding)
    guessed = decode(data, "a")
    assert guessed.text in (text, None) or "give --encoding" in guessed.notes[0]
    assert decode(data, "a", encoding) == (text, ())


def test_a_grid_with_null_characters_is_refused(cli):
    Path("a.txt").write_bytes(b"#########\n#S..\0..G#\n#########\n")
    assert "neither text nor" in cli("solve a.txt").err


def test_a_guess_is_named_with_the_error_that_it_may_have_caused(cli):
    Path("a.txt").write_bytes("A: Łoś, C\nŁoś: C".encode("cp1250"))
    assert "was read as cp125" in cli("solve a.txt --goal Łoś").err
    Path("a.json").write_bytes('{"A": ["Łoś"]}'.encode("cp1250"))
    assert "was read as cp125" in cli("solve a.json --goal Łoś").err
    assert cli("solve a.json --goal Łoś --encoding cp1250").status == 0

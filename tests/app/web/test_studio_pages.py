"""The studio's and the gallery's pages in Chromium, at a desk and on a phone."""

import base64
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw
from playwright.sync_api import expect
from web_pages import fits_the_screen, keep_a_look, on_screen, saved, settled

import mazesmith

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.sweep(keep=0)]

DROP = """([name, data]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([fromBase64(data)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def drop(page, file):
    page.evaluate(DROP, [file.name, base64.b64encode(file.read_bytes()).decode()])


def test_a_picture_on_the_start_page_asks_what_to_make(screen, studio, heart):
    screen.goto(studio)
    expect(screen.locator("#starters")).to_be_visible()
    keep_a_look(screen, "start")
    drop(screen, heart)
    expect(screen.locator("#uses button")).to_have_count(5)
    assert fits_the_screen(screen)
    keep_a_look(screen, "what")
    screen.get_by_role("button", name="A maze in its shape").click()
    expect(screen.locator("#command")).to_contain_text("--mask heart.png")
    expect(screen.locator("#form .field").first).to_contain_text("heart.png")
    keep_a_look(screen, "dropped")


def test_a_class_is_typed_in(screen, studio):
    screen.goto(f"{studio}#from=class-set")
    screen.get_by_label("Names, one to a line").fill("Ingrid\nTomás")
    expect(screen.locator("#command")).to_contain_text("--names names.txt")
    expect(screen.locator("#figures div", has_text="Puzzles")).to_have_text("Puzzles2")
    expect(screen.locator("#recipe-kind")).to_have_text("book")
    keep_a_look(screen, "class")


def test_a_long_name_turns_to_a_plaque_in_the_download_too(screen, studio, cli):
    screen.goto(f"{studio}#from=keyring")
    screen.fill("#option-text", "Christopher Alexander")
    expect(screen.locator("#command")).to_contain_text("--plaque 'Christopher Alexander'")
    expect(screen.locator(".note, .error:visible")).to_have_count(0)
    keep_a_look(screen, "keyring")
    assert mazesmith.check(saved(screen, screen.locator("#download"))).size[0] < 81


def test_a_keyring_turns_to_the_side_that_is_typed_on(screen, studio):
    screen.goto(f"{studio}#from=keyring")
    pressed = screen.locator("#views [aria-pressed=true]")
    screen.fill("#option-inscription", "Mum")
    expect(pressed).to_have_text("Back")
    screen.fill("#option-text", "Noah")
    expect(pressed).to_have_text("Front")


def doorless_photograph(name):
    maze = mazesmith.make(layout="polar", rings=4, seed=3)
    mazesmith.save(maze, name, marks="none", width=100, dpi=100)
    picture = Image.open(name).convert("RGB")
    box = ImageChops.invert(picture).getbbox()
    ImageDraw.Draw(picture).ellipse(box, outline="black", width=5)
    picture.save(name)
    return Path(name), picture.size, box


def test_two_clicks_set_the_ends_that_were_not_found(screen, studio):
    file, (width, height), box = doorless_photograph("a.png")
    screen.goto(f"{studio}#from=photograph")
    armed, error = screen.locator("#ends [aria-pressed=true]"), screen.locator("#error")
    screen.get_by_role("button", name="Click the goal").click()
    drop(screen, file)
    expect(error).to_contain_text("a.png")
    expect(armed).to_have_text("Click the start")
    stage = screen.locator("#stage").bounding_box()
    assert error.bounding_box()["y"] >= stage["y"] + stage["height"]
    keep_a_look(screen, "no-ends")

    screen.mouse.click(*on_screen(screen, "pins", [(width / 2, height / 2)])[0])
    expect(screen).to_have_url(re.compile("start="))
    settled(screen)
    expect(armed).to_have_text("Click the goal")
    screen.mouse.click(*on_screen(screen, "pins", [(width / 2 + 20, box[1] + 24)])[0])
    expect(screen.locator("#command")).to_contain_text(re.compile(r"--start \S+px --goal \S+px"))


def test_an_error_stays_at_its_own_field(screen, studio):
    screen.goto(f"{studio}#from=worksheet")
    settled(screen)
    screen.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    screen.fill("#option-seed", "1.5")
    expect(screen.locator("#error-seed")).to_be_visible()
    screen.fill("#option-title", "Party \N{PARTY POPPER}")
    expect(screen).to_have_url(re.compile("Party"))
    settled(screen)
    expect(screen.locator(".error:not(.spent):visible")).to_have_id("error-seed")
    expect(screen.locator("#option-title")).to_be_in_viewport()
    screen.fill("#option-seed", "2")
    screen.fill("#option-cell_size", "9,5")
    expect(screen.locator("#command")).to_contain_text("--cell-size 9,5")
    expect(screen.locator(".error:not(.spent):visible")).to_have_count(0)


def test_back_keeps_undo_and_a_starter_opens_at_its_top(screen, studio):
    screen.goto(f"{studio}#from=worksheet")
    screen.fill("#option-title", "Mine")
    screen.locator("#more > summary").click()
    screen.evaluate("form.scrollTop = 500; scrollTo(0, 500)")
    screen.click("#home")
    screen.get_by_role("link", name="Labyrinth").click()
    settled(screen)
    expect(screen.locator("#form .field").first).to_be_in_viewport(ratio=1)
    keep_a_look(screen, "labyrinth")
    screen.go_back()
    screen.go_back()
    expect(screen.locator("#option-title")).to_have_value("Mine")
    screen.click("#undo")
    expect(screen.locator("#option-title")).to_have_value("Find the way out")


@pytest.mark.parametrize("starter", ["ring", "card"])
def test_no_reason_is_cut_off(screen, studio, starter):
    screen.goto(f"{studio}#from={starter}")
    settled(screen)
    keep_a_look(screen, starter)
    screen.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    reasons = screen.locator(".why:not(:empty)")
    assert reasons.count() > 10
    is_whole = "it => it.scrollHeight <= it.clientHeight + 2 && it.scrollWidth <= it.clientWidth"
    assert reasons.evaluate_all(f"all => all.every({is_whole})")
    assert fits_the_screen(screen)


def test_the_board_keeps_its_size_in_play(screen, studio):
    screen.goto(f"{studio}#grid=3x3&levels=3&seed=2")
    screen.click("#play")
    board, said = screen.locator("#board"), set()
    size = board.bounding_box()
    for _ in range(25):
        screen.click("#hint")
        (cell,) = screen.evaluate("[...Array(1)].map(() => hinted.getAttribute('d').split('L')[2])")
        spot = [float(it) for it in cell.split(",")]
        screen.mouse.click(*on_screen(screen, "board", [spot])[0])
        said.add(screen.text_content("#status").split()[0])
        assert [board.bounding_box()[it] for it in ("width", "height")] == [
            size["width"],
            size["height"],
        ]
        if "You" in said:
            break
    keep_a_look(screen, "play")
    assert "Tap" in said


def test_the_gallery_is_searched_and_shows_no_old_maze(screen, cli):
    recipe = (
        '[[item]]\ntitle = "Zoë\u2019s maze"\nformats = ["pdf"]\ngrid = "{}"\ncell_size = 2\n'
        '[[item]]\ntitle = "Band"\ncommand = "ring"\n'
        '[[item]]\ntitle = "Cut"\nmachine = "laser"\nball = 6\ngrid = "6x6"\n'
    )
    Path("a.toml").write_text(recipe.format("5x5"))
    assert "too small" in cli("gallery a.toml -o site --jobs 1").err
    screen.goto(Path("site/index.html").absolute().as_uri())
    for words, title in (
        ("pdf", "maze"),
        ("3D", "Band"),
        ("zoe's", "maze"),
        ("Zoë\u2019s", "maze"),
    ):
        screen.fill("[name=search]", words)
        expect(screen.locator(".cards li:visible")).to_have_text([re.compile(title)])

    def addresses():
        screen.goto(Path("site/items/zoes-maze/index.html").absolute().as_uri())
        expect(screen.locator(".note")).to_have_count(0)
        found = screen.locator("#picture, [download], script[src^=view]")
        return set(found.evaluate_all("all => all.map(it => it.src ?? it.href)"))

    before = addresses()
    Path("a.toml").write_text(recipe.format("6x5"))
    cli("gallery a.toml -o site --jobs 1")
    assert len(before) > 2
    assert not before & addresses()

    screen.goto(Path("site/items/cut/index.html").absolute().as_uri())
    expect(screen.locator(".note").first).to_be_visible()
    plain = screen.locator("#stage").screenshot()
    screen.get_by_label("Show the solution").check()
    screen.wait_for_function("picture.complete && picture.src.includes('answer')")
    assert screen.locator("#stage").screenshot() != plain
    keep_a_look(screen, "laser")

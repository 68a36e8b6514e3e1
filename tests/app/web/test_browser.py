"""The gallery and the studio in Chromium, and the studio's server."""

import http.client
import json
import re
import shlex
import shutil
import threading
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import trimesh
from playwright.sync_api import expect
from web_pages import fits_the_screen, on_screen, saved, settled

import mazesmith
from mazesmith.output.previews import preview
from mazesmith.pipeline import produce
from mazesmith.recipes.makers import maker
from mazesmith.studio.starters import STARTERS

# One worker runs them all, so that there is one browser and one server.
pytestmark = pytest.mark.xdist_group("browser")


def post(studio, path, body, **headers):
    connection = http.client.HTTPConnection(urlsplit(studio).netloc, timeout=60)
    connection.request("POST", path, body if isinstance(body, bytes) else json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def drawn(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def test_the_gallery_works_from_a_file(page, cli):
    Path("a.toml").write_text(
        '[[item]]\ntitle = "<i>Flat"\nvary.layout = ["hex", "polar"]\n'
        '[[item]]\ntitle = "Ring"\ncommand = "ring"\n'
    )
    cli("gallery a.toml -o site --jobs 1")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(Path("site/index.html").absolute().as_uri())
    cards = page.locator(".cards li:visible")
    expect(cards).to_have_count(3)
    page.select_option("[name=layout]", "polar")
    expect(cards).to_contain_text(["<i>Flat: polar"])
    assert fits_the_screen(page)

    cards.get_by_role("link").press("Enter")
    before = page.locator("#stage").screenshot()
    page.get_by_label("Show the solution").press("Space")
    page.wait_for_function("picture.complete && picture.src.includes('answer.svg')")
    assert page.locator("#stage").screenshot() != before

    page.click("[rel=next]")
    views = [drawn(page)]
    page.locator("canvas").press("ArrowLeft")
    views.append(drawn(page))
    page.locator("canvas").drag_to(page.locator("canvas"), target_position={"x": 30, "y": 30})
    assert len({*views, drawn(page)}) == 3
    assert min(map(len, views)) > 20_000
    assert fits_the_screen(page)
    expect(page.locator(".figures")).to_contain_text("Inner diameter")
    assert trimesh.load_mesh(
        saved(page, page.get_by_role("link", name="ring.stl")), "stl"
    ).is_volume


def test_a_gallery_item_is_played_and_saved_as_it_is_shown(page, cli):
    Path("a.toml").write_text('[[item]]\ntitle = "A"\ngrid = "5x4"\nseed = 2\nsolution = true\n')
    cli("gallery a.toml -o site --jobs 1")
    page.goto(Path("site/index.html").absolute().as_uri())
    page.fill("[name=search]", "nothing")
    expect(page.locator("#no-match")).to_be_visible()
    page.goto(Path("site/items/a/index.html").absolute().as_uri())
    maze = mazesmith.make(grid="5x4", seed=2)
    for is_solved in (True, False):
        page.get_by_label("Show the solution").set_checked(is_solved)
        file = saved(page, page.locator("[download]:visible"))
        assert file.read_bytes() == mazesmith.render(maze, "svg", solution=is_solved)
    page.click("#play")
    press_along(page, maze)


def test_it_opens_on_pictures_that_lead_to_a_few_fields(page, studio):
    page.goto(studio)
    expect(page.locator("#starters img")).to_have_count(len(STARTERS))
    page.get_by_role("link", name="Worksheet").click()
    settled(page)
    expect(page.locator("#form .field:visible")).to_have_count(6)
    expect(page.locator("#option-difficulty")).to_contain_text("Automatic: Easy")
    before = saved(page, page.locator("#download")).read_bytes()
    page.get_by_label("Show the solution").check()
    page.get_by_role("button", name="Answer key").click()
    assert saved(page, page.locator("#download")).read_bytes() == before
    page.set_viewport_size({"width": 360, "height": 700})
    assert fits_the_screen(page)
    page.go_back()
    expect(page.locator("#starters")).to_be_visible()
    assert fits_the_screen(page)


def test_change_upload_copy_and_download(page, studio, heart, cli):
    page.goto(f"{studio}#seed=5")
    page.locator("#option-layout").get_by_text("Hexagons").click()
    page.set_input_files("#option-mask", shutil.copy(heart, "my house.png"))
    expect(page.locator("#command")).to_contain_text("--layout hex --mask 'my house.png'")
    page.reload()
    expect(page.locator("#command")).to_contain_text("--mask 'my house.png'")
    page.select_option("#format", "pdf")
    expect(page.locator("#command")).to_contain_text("maze.pdf")
    download = saved(page, page.locator("#download"))
    cli("", *shlex.split(page.text_content("#command"))[1:])
    Path("a.toml").write_text(page.text_content("#recipe"))
    cli("gallery a.toml -o site")
    files = (download, "maze.pdf", "site/items/my-maze/my-maze.pdf")
    assert len({Path(file).read_bytes() for file in files}) == 1


def test_an_error_stands_at_the_field_just_changed_and_moves_nothing(page, studio):
    page.goto(f"{studio}#command=ring&seed=1")
    expect(page.locator("#figures")).to_contain_text("Inner diameter")
    plain, field = drawn(page), page.locator("#option-band_width")
    place = field.bounding_box()
    field.fill("1")
    expect(error := page.locator("#error-band_width")).to_be_in_viewport(ratio=1)
    assert "--" not in error.text_content()
    assert field.bounding_box() == place
    page.click("#download")
    expect(page.locator("#download-error")).to_be_in_viewport()
    field.fill("12")
    expect(page.locator("#command")).to_contain_text("--band-width 12")
    expect(page.locator(".error:visible")).to_have_count(0)
    assert drawn(page) != plain
    page.goto(f"{studio}#command=box&inner_height=1")
    expect(page.locator(".error:visible")).to_have_count(1)
    expect(page.locator("canvas")).to_be_hidden()


def test_an_error_offers_the_value_that_works(page, studio):
    page.goto(f"{studio}#command=plate&text=Hi&width=10")
    page.get_by_role("button", name="Use \u201cWidth").click()
    expect(page.locator("#figures")).to_contain_text("Size")


def test_a_choice_is_set_aside_and_comes_back(page, studio):
    page.goto(f"{studio}#grid=9x9&outline=heart&seed=1&format=json")
    command = page.locator("#command")
    page.locator("#option-layout").get_by_text("Round").click()
    expect(page.locator("#option-grid")).to_be_disabled()
    expect(command).not_to_contain_text("9x9")
    page.click("#undo")
    expect(command).to_contain_text("--grid 9x9")
    expect(page.locator("#option-text")).to_be_disabled()
    expect(page.locator("[name=text] .why")).to_have_text("Not with \u201cShape\u201d")
    with page.expect_download():
        page.press("#download", "Enter")
    expect(page.locator("#download")).to_be_focused()


def test_a_bookmark_with_no_seed_is_always_the_same_maze(page, studio):
    page.goto(f"{studio}#grid=4x4&seed=")
    expect(page.locator("#command")).to_contain_text("--seed 0")


def test_the_studio_is_gone_only_until_it_answers_again(page, studio):
    page.goto(f"{studio}#grid=4x4")
    settled(page)
    page.route("**/api/preview", lambda it: it.fulfill(body=""), times=1)
    page.fill("#option-grid", "5x5")
    expect(page.locator("#error")).to_contain_text("does not answer")
    saved(page, page.locator("#download"))
    expect(page.locator(".error:visible")).to_have_count(0)


@pytest.mark.sweep(keep=0)
def test_a_click_sets_an_end_of_a_photographed_maze(page, studio):
    page.goto(f"{studio}#from=photograph")
    expect(page.locator("#pins")).to_be_visible()
    moves = page.locator("#figures div", has_text="Solution").text_content()
    page.get_by_role("button", name="Click the goal").click()
    page.mouse.click(*on_screen(page, "pins", [(500, 760)])[0])
    expect(page.locator("#command")).to_contain_text(re.compile(r"--goal (49|50)\d,7[56]\dpx"))
    assert page.locator("#figures div", has_text="Solution").text_content() != moves


def press_along(page, maze):
    path = mazesmith.solve(maze).path.tolist()
    page.keyboard.press("ArrowUp")  # into the outer wall
    for here, there in pairwise(path):
        page.keyboard.press("Arrow" + {1: "Right", -1: "Left", 5: "Down", -5: "Up"}[there - here])
    expect(page.locator("#status")).to_have_text(f"You reached the goal in {len(path) - 1} moves.")


def test_play_outlasts_an_error_a_new_format_and_a_click_beside_the_board(page, studio):
    page.goto(f"{studio}#grid=0x4&seed=2")
    expect(page.locator("#error-grid")).to_be_visible()
    page.fill("#option-grid", "5x4")
    page.click("#play")
    page.select_option("#format", "pdf")
    page.click("#title")
    press_along(page, mazesmith.make(grid="5x4", seed=2))


@pytest.mark.parametrize("by", ["click", "tap", "drag"])
def test_play_to_the_goal(page, studio, by):
    with page.expect_response("**/api/preview") as answer:
        page.goto(f"{studio}#grid=8x8&seed=2&weave=0.6")
    centres = answer.value.json()["board"]["centres"]
    page.click("#play")
    path = mazesmith.solve(mazesmith.make(grid="8x8", seed=2, weave=0.6)).path.tolist()
    first, *spots = on_screen(page, "board", [centres[it] for it in path])
    if by == "drag":
        page.mouse.move(*first)
        page.mouse.down()
    for spot in spots:
        {"click": page.mouse.click, "tap": page.touchscreen.tap, "drag": page.mouse.move}[by](*spot)
    expect(page.locator("#status")).to_have_text(f"You reached the goal in {len(spots)} moves.")


DRAG = """([board, track]) => {
    let said;
    const game = new Game(document.getElementById("board"), board, (it) => (said = it));
    game.touch(track[0]);
    track.slice(1).forEach((to, at) => {
        for (let step = 1; step <= 8; step++) game.drag(between(track[at], to, step / 8));
    });
    return said;
}"""


@pytest.mark.parametrize(
    ("options", "seeds"),
    [
        ({"weave": "0.3"}, 24),
        ({"weave": "1", "grid": "12x12"}, 6),
        ({"layout": "polar", "rings": "7"}, 3),
        ({"levels": "3", "grid": "5x5"}, 12),
        ({"levels": "2", "grid": "7x7", "weave": "0.7"}, 6),
        ({"layout": "voronoi", "grid": "10x10"}, 4),
        ({"wrap": True, "grid": "9x9"}, 4),
    ],
)
@pytest.mark.sweep(keep=0)
def test_a_drag_in_small_steps_follows_the_solution_move_for_move(page, studio, options, seeds):
    page.goto(studio)
    expect(page.locator("#board")).to_be_attached()
    for seed in range(seeds):
        board = preview(produce(maker("make").recipe(options | {"seed": seed})))["board"]
        path = mazesmith.solve(mazesmith.make(**options, seed=seed)).path.tolist()
        gates = dict(zip(map(tuple, board["passages"]), board["gates"], strict=True))
        track = [board["centres"][path[0]]]
        for here, there in pairwise(path):
            gate = gates.get((here, there)) or gates[there, here][::-1]
            track += [*gate, board["centres"][there]]
        said = page.evaluate(DRAG, [board, track])
        assert said == f"You reached the goal in {len(path) - 1} moves.", seed


def test_a_slow_old_answer_never_replaces_a_newer_one(page, studio):
    held = []
    page.route(
        "**/api/preview",
        lambda it: held.append(it) if "9x9" in it.request.post_data else it.continue_(),
    )
    page.add_init_script("AbortController.prototype.abort = () => {}")
    with page.expect_request("**/api/preview"):
        page.goto(f"{studio}#grid=9x9&seed=1")
    page.fill("#option-grid", "3x3")
    expect(page.locator("#command")).to_contain_text("3x3")
    with page.expect_response("**/api/preview") as late:
        held[0].continue_()
    late.value.finished()
    page.wait_for_timeout(300)
    expect(page.locator("#command")).to_contain_text("3x3")


def test_the_server_takes_no_paths_and_no_strangers(studio, heart):
    job = {"command": "make", "options": {"grid": "3x3"}}
    assert "views" in post(studio, "/api/preview", job, Origin=studio[:-1])[1]
    assert post(studio, "/api/preview", job, Origin="http://example.invalid")[0] == 403
    assert post(studio, "/api/preview", job, Host="example.invalid")[0] == 403
    answer = post(studio, "/api/preview", {"command": "make", "options": {"mask": str(heart)}})[1]
    assert (answer["field"], "views" in answer) == ("mask", False)
    token = post(studio, "/api/upload?name=../../x.png", heart.read_bytes())[1]["token"]
    assert token.endswith(":x.png")
    for bad in (
        b"{",
        [],
        {"command": "gallery", "options": {}},
        job | {"options": {"output": "a.svg"}},
    ):
        assert post(studio, "/api/preview", bad)[0] == 400
    assert post(studio, "/api/upload", bytes(100_000_001))[0] == 413
    answer = post(studio, "/api/preview", {"command": "make", "options": {"grid": "600x600"}})[1]
    assert ("250,000" in answer["error"], answer["field"]) == (True, "grid")


def test_the_server_answers_during_a_long_job(studio):
    options = {
        "layout": "voronoi",
        "grid": "480x480",
        "difficulty": "hard",
        "algorithm": "aldous-broder",
    }
    slow = http.client.HTTPConnection(urlsplit(studio).netloc)
    slow.request("POST", "/api/preview", json.dumps({"command": "make", "options": options}))
    finished = threading.Event()
    threading.Thread(target=lambda: slow.sock.recv(1) and finished.set(), daemon=True).start()
    for _ in range(3):
        assert "views" in post(studio, "/api/preview", {"command": "make", "options": {}})[1]
    assert not finished.is_set()
    slow.sock.shutdown(2)

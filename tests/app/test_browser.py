"""The gallery and the studio in Chromium, and the studio's server."""

import http.client
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import trimesh
from playwright.sync_api import expect, sync_playwright

import mazesmith

# One worker runs them all, so that there is one browser and one server.
pytestmark = pytest.mark.xdist_group("browser")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if program is None:
        assert os.environ.get("CI") != "true", "CI must install chromium"
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def page(browser):
    errors, page = [], browser.new_page(viewport={"width": 1100, "height": 800}, has_touch=True)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.on(
        "request", lambda it: urlsplit(it.url).hostname in (None, "127.0.0.1") or errors.append(it)
    )
    yield page
    page.close()
    assert errors == []


@pytest.fixture(scope="module")
def studio():
    command = [sys.executable, *shlex.split("-m mazesmith studio --port 0 --no-browser --json")]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=30)[1]
        finally:
            server.kill()


def post(studio, path, body, **headers):
    connection = http.client.HTTPConnection(urlsplit(studio).netloc, timeout=60)
    connection.request("POST", path, body if isinstance(body, bytes) else json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def drawn(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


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
    page.wait_for_function("picture.complete && picture.src.endsWith('answer.svg')")
    assert page.locator("#stage").screenshot() != before

    page.click("[rel=next]")
    views = [drawn(page)]
    page.locator("canvas").press("ArrowLeft")
    views.append(drawn(page))
    page.locator("canvas").drag_to(page.locator("canvas"), target_position={"x": 30, "y": 30})
    assert len({*views, drawn(page)}) == 3
    assert min(map(len, views)) > 20_000
    assert fits_the_screen(page)
    link = page.get_by_role("link", name="ring.stl").evaluate("link => link.pathname")
    assert trimesh.load_mesh(link).is_volume


def test_change_upload_copy_and_download(page, studio, heart, cli):
    page.goto(f"{studio}#seed=5")
    page.select_option("#option-layout", "hex")
    page.set_input_files("#option-mask", heart)
    expect(page.locator("#command")).to_contain_text("--layout hex --mask heart.png")
    page.reload()
    expect(page.locator("#command")).to_contain_text("--mask heart.png")
    page.select_option("#format", "pdf")
    expect(page.locator("#command")).to_contain_text("maze.pdf")
    with page.expect_download() as download:
        page.click("#download")
    cli("", *shlex.split(page.text_content("#command"))[1:])
    Path("a.toml").write_text(page.text_content("#recipe"))
    cli("gallery a.toml -o site")
    files = (download.value.path(), "maze.pdf", "site/items/my-maze/my-maze.pdf")
    assert len({Path(file).read_bytes() for file in files}) == 1


def test_an_error_stands_beside_its_field_in_the_librarys_words(page, studio):
    page.goto(f"{studio}#command=ring&seed=1")
    expect(page.locator("#figures")).to_contain_text("In sterling silver")
    plain = drawn(page)
    page.fill("#option-ring_size", "US99")
    with pytest.raises(mazesmith.OptionError) as caught:
        mazesmith.ring(ring_size="US99")
    expect(page.locator("#error-ring_size")).to_have_text(
        str(caught.value).replace("`ring_size='US99'`", "\u201cRing size\u201d US99")
    )
    page.fill("#option-ring_size", "US12")
    expect(page.locator("#command")).to_contain_text("US12")
    expect(page.locator("#error-ring_size")).to_be_hidden()
    assert drawn(page) != plain
    page.set_viewport_size({"width": 360, "height": 700})
    assert fits_the_screen(page)


def test_a_new_choice_clears_its_rivals_and_keeps_the_focus(page, studio, heart):
    mazesmith.save(mazesmith.make(grid="3x3"), saved := heart.with_name("maze.json"))
    page.goto(f"{studio}#grid=9x9&seed=1&format=json")
    command = page.locator("#command")
    page.select_option("#option-layout", "polar")
    expect(command).to_have_text("mazesmith make --seed 1 --layout polar -o maze.json")
    page.set_input_files("#option-maze", saved)
    expect(command).to_have_text("mazesmith make --maze maze.json -o maze-maze.json")
    page.click("#another")
    expect(command).to_contain_text("make --seed")
    page.set_input_files("#option-mask", heart)
    expect(page.locator("#option-mask")).to_have_text("Remove")
    page.focus("#option-text")
    page.keyboard.type("Hi")
    page.click("[value=plate]")
    page.click("[value=make]")
    expect(command).to_contain_text("--text Hi -o maze.json")
    with page.expect_download():
        page.press("#download", "Enter")
    expect(page.locator("#download")).to_be_focused()
    page.select_option("#format", "gif")
    expect(page.locator("#error-animate")).to_be_visible()
    expect(page.locator("#details")).to_have_attribute("inert", "")
    page.set_viewport_size({"width": 360, "height": 700})
    page.locator("#option-animate").scroll_into_view_if_needed()
    expect(page.locator("#stage")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("by", ["keys", "mouse", "finger"])
def test_play_to_the_goal(page, studio, by):
    page.goto(f"{studio}#grid=5x4&seed=2&marks=none")
    expect(page.locator("#command")).to_contain_text("5x4")
    page.click("#play")
    path = mazesmith.solve(mazesmith.make(grid="5x4", seed=2)).path.tolist()
    page.keyboard.press("ArrowUp")  # into the outer wall
    for here, there in pairwise(path):
        if by == "keys":
            page.keyboard.press(
                "Arrow" + {1: "Right", -1: "Left", 5: "Down", -5: "Up"}[there - here]
            )
            continue
        at = [10.4 + 8 * (index + 0.5) for index in (there % 5, there // 5)]
        spot = page.evaluate(
            "at => new DOMPoint(...at).matrixTransform(board.getScreenCTM()).toJSON()", at
        )
        (page.mouse.click if by == "mouse" else page.touchscreen.tap)(spot["x"], spot["y"])
    expect(page.locator("#status")).to_have_text(f"You reached the goal in {len(path) - 1} moves.")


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
    assert "svg" in post(studio, "/api/preview", job, Origin=studio[:-1])[1]
    assert post(studio, "/api/preview", job, Origin="http://example.invalid")[0] == 403
    assert post(studio, "/api/preview", job, Host="example.invalid")[0] == 403
    answer = post(studio, "/api/preview", {"command": "make", "options": {"mask": str(heart)}})[1]
    assert (answer["field"], "svg" in answer) == ("mask", False)
    token = post(studio, "/api/upload?name=../../x.png", heart.read_bytes())[1]["token"]
    assert token.endswith(":x.png")
    for bad in (
        b"{",
        [],
        {"command": "book", "options": {}},
        job | {"options": {"output": "a.svg"}},
    ):
        assert post(studio, "/api/preview", bad)[0] == 400
    assert post(studio, "/api/upload", bytes(20_000_001))[0] == 413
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
        assert "svg" in post(studio, "/api/preview", {"command": "make", "options": {}})[1]
    assert not finished.is_set()
    slow.sock.shutdown(2)

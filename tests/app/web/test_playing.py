"""A maze as one page, played in Chromium and in Firefox, at a desk and on a phone."""

import json
import os
import re
import shutil
import time
from itertools import pairwise
from pathlib import Path

import pytest
from web_pages import DESK, PHONE, keep_a_look

import mazesmith

pytestmark = pytest.mark.xdist_group("browser")

ON_SCREEN = """
const at = new DOMPoint(...shown.board.centres[{}]).matrixTransform(board.getScreenCTM());
return [at.x, at.y]"""


class InChromium:
    def __init__(self, page):
        self.page = page

    def open(self, file, size):
        self.page.set_viewport_size(size)
        self.page.goto(Path(file).absolute().as_uri())

    def run(self, script):
        return self.page.evaluate(f"() => {{ {script} }}")

    def press(self, key):
        self.page.keyboard.press(key)

    def click(self, name):
        self.page.click(f"#{name}")

    def swipe(self, points):
        send = self.page.context.new_cdp_session(self.page).send
        for number, (x, y) in enumerate(points):
            kind = "touchMove" if number else "touchStart"
            send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def look(self, name):
        keep_a_look(self.page, name)


class InFirefox:
    """Playwright drives only its own build of Firefox, so Debian's is driven by Marionette."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, file, size):
        # A window can't be as narrow as a phone, so the page is in a frame that is.
        frame = f'<iframe src="{file}" width="{size["width"]}" height="{size["height"]}"></iframe>'
        Path("frame.html").write_text(frame)
        self.driver.navigate(Path("frame.html").absolute().as_uri())
        self.driver.switch_to_frame(0)
        self.run("board.focus()")

    def run(self, script):
        # By way of an element, as only that sees the page's own constants.
        code = f"document.body.dataset.result = JSON.stringify([(() => {{ {script} }})()])"
        add = "document.head.append(Object.assign(document.createElement('script'), arguments[0]));"
        result = self.driver.execute_script(
            f"{add} return document.body.dataset.result", [{"text": code}]
        )
        return json.loads(result)[0]

    def press(self, key):
        from marionette_driver.keys import Keys

        code = getattr(Keys, re.sub("(?<=.)(?=[A-Z])", "_", key).upper())
        self.driver.actions.sequence("key", "keys").key_down(code).key_up(code).perform()

    def click(self, name):
        self.driver.find_element("id", name).click()

    def swipe(self, points):
        first, *others = [(round(x), round(y)) for x, y in points]
        finger = self.driver.actions.sequence("pointer", "finger", {"pointerType": "touch"})
        finger.pointer_move(*first).pointer_down()
        for point in others:
            finger.pointer_move(*point)
        finger.pointer_up().perform()

    def look(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            picture = self.driver.screenshot(format="binary", full=False)
            Path(folder, f"{name}-firefox-{self.run('return innerWidth')}.png").write_bytes(picture)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr")
    if program is None:
        assert os.environ.get("CI") != "true", "CI must install firefox-esr"
        pytest.skip("firefox-esr is not on the PATH")
    from marionette_driver.marionette import Marionette

    log = str(tmp_path_factory.mktemp("firefox") / "log")
    driver = Marionette(bin=program, headless=True, gecko_log=log, port=0)
    driver.start_session()
    driver.set_window_rect(width=1400, height=1000)
    yield driver
    driver.quit(in_app=False, clean=True)
    driver.cleanup()


@pytest.fixture(params=["chromium", "firefox"])
def player(request):
    if request.param == "firefox":
        return InFirefox(request.getfixturevalue("firefox"))
    return InChromium(request.getfixturevalue("page"))


def status(player):
    return player.run("return byId('status').textContent")


def press_along(player, path, columns):
    names = {1: "Right", -1: "Left", columns: "Down", -columns: "Up"}
    for here, there in pairwise(path):
        player.press("Arrow" + names[there - here])


@pytest.mark.sweep(keep=1)
def test_it_keeps_the_time_and_gives_a_hint(player):
    maze = mazesmith.make(grid="6x5", seed=2)
    mazesmith.save(maze, "a.html", title="</script><b>Ours")
    player.open("a.html", DESK)
    assert player.run("return [document.title, byId('solution').parentNode.hidden]") == [
        "</script><b>Ours",
        True,
    ]
    path = mazesmith.solve(maze).path.tolist()
    press_along(player, path[:2], 6)
    player.click("hint")
    assert player.run("return stage.game.hinted.map(it => it.cell)") == path[2:8]
    player.look("hint")
    time.sleep(1.1)
    press_along(player, path[1:], 6)
    assert status(player) == f"You reached the goal in {len(path) - 1} moves, with 1 hint."
    seconds = player.run("return stage.game.seconds")
    time.sleep(1.1)
    assert player.run("return byId('clock').textContent") == f"0:{seconds:02}" != "0:00"


@pytest.mark.sweep(keep=0)
def test_a_win_counts_only_past_the_places(player):
    plain = mazesmith.make(grid="6x5", seed=2)
    short = mazesmith.solve(plain).path.tolist()
    aside = next(cell for cell in range(plain.cells) if cell not in short)
    mazesmith.save(plain.changed(via=(aside,)), "a.html")
    player.open("a.html", DESK)
    press_along(player, short, 6)
    assert status(player) == "Not yet: first pass place 1."
    back = mazesmith.solve(plain, start=divmod(short[-1], 6), goal=divmod(aside, 6)).path.tolist()
    press_along(player, back + back[-2::-1], 6)
    assert status(player).startswith("You reached the goal")


@pytest.mark.sweep(keep=0)
@pytest.mark.parametrize(
    "options",
    [
        {"grid": "100x12", "algorithm": "binary-tree"},
        {"grid": "14x14", "levels": 2, "algorithm": "prim"},
    ],
)
def test_a_large_maze_is_played_by_finger_on_a_phone(player, options):
    maze = mazesmith.make(seed=3, **options)
    mazesmith.save(maze, "a.html")
    player.open("a.html", PHONE)
    assert player.run("return shown.board.cell * board.getScreenCTM().a") > 24
    path = mazesmith.solve(maze).path.tolist()
    levels = maze.layout.levels
    at = 0
    while at < len(path) - 1:
        stroke = [path[at]]
        while len(stroke) < 3 and at + 1 < len(path) and levels[path[at + 1]] == levels[path[at]]:
            at += 1
            stroke.append(path[at])
        at += len(stroke) == 1  # a tap on the dot takes the stair
        points = [player.run(ON_SCREEN.format(cell)) for cell in stroke]
        assert all(0 < x < PHONE["width"] and 0 < y < PHONE["height"] for x, y in points)
        player.swipe(points)
        if 20 <= at < 23:
            player.look("finger")
    assert status(player) == f"You reached the goal in {len(path) - 1} moves."


def test_the_page_fetches_nothing_and_holds_no_answer_unasked(cli):
    assert cli("make --artwork owl --seed 1 -o a.html").status == 0
    assert cli("make --artwork owl --seed 1 --key -o b.html").status == 0
    plain, keyed = (Path(name).read_text() for name in ("a.html", "b.html"))
    assert not re.search(r'(src|href)="(?!data:)|url\(|@import', plain)
    assert ('"name":"answer"' in plain, '"name":"answer"' in keyed) == (False, True)
    assert "Too large to play" in cli("make --grid 300x300 -o c.html").err

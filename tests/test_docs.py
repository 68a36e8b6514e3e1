import re
import shlex
from pathlib import Path

import ordinary
import pytest
import skimage.data
import trimesh
from PIL import Image

import mazesmith
from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.tilings.table import LAYOUTS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r'(?:^|uv run )mazesmith ((?:"[^"]*"|.)*)', re.M)  # quotes may hold a new line


def marked(page):
    is_usual = page.name in ("README.md", "extending.md", "lesson.md", "python.md")
    return pytest.param(page, id=page.name, marks=[] if is_usual else pytest.mark.sweep(keep=0))


def bring_the_users_files():
    Image.fromarray(skimage.data.astronaut()).save("face.jpg")
    trimesh.creation.capsule().export("figure.obj")
    mazesmith.save(mazesmith.make(layout="hex", grid="8x8", seed=1), "drawing.png")
    Image.open("drawing.png").convert("RGB").save("drawing.jpg")


@pytest.mark.parametrize("page", [*map(marked, PAGES)])
def test_examples_run(page, cli, monkeypatch):
    if page.name in ("jobs.md", "models.md"):
        bring_the_users_files()
    # Long books are cut short, to keep this quick.
    text = re.sub(r"(count =|--count) (120|30)\b", r"\1 12", page.read_text()).replace(
        "puzzle-007", "puzzle-07"
    )
    blocks = re.findall(r"(?: as `(\S+)`:\n\n)?^```(\w+)\n(.*?)^```", text, re.M | re.S)
    for name, language, code in blocks:
        if name := name or "".join(re.findall(r"\A# (\S+\.\w+)\n", code)):
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(code)
        elif language == "python":
            exec(code, {})
        for variable, value in re.findall(r"^export (\w+)=(\S+)$", code, re.M):
            monkeypatch.setenv(variable, value)
        for line in COMMAND.findall(code.replace("\\\n", "")):
            result = cli("", *shlex.split(line))
            assert result.status == 0, result.err
            if page.name in ("README.md", "jobs.md"):
                notes = re.findall(r"^Note: (.*)", result.err, re.M)
                assert ordinary.shortfalls({"notes": notes}) == [], line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r'(?:\]\(|src=")([^)"#]*)#?([\w-]*)', page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings
            ]


def test_the_manual_pictures_every_layout_and_algorithm():
    text = "".join(page.read_text() for page in PAGES)
    for kind, names in (("layout", LAYOUTS), ("algorithm", ALGORITHMS)):
        assert set(re.findall(rf"pictures/{kind}-([\w-]+)\.svg", text)) == set(names)

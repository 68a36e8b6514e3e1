import re
import shlex
from pathlib import Path

import pytest

from mazesmith.generators.table import ALGORITHMS
from mazesmith.shapes.table import LAYOUTS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, cli):
    text = page.read_text()
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S):
        if language == "python":
            exec(code, {})
        if named := re.match(r"# (\S+\.toml)\n", code):
            Path(named[1]).write_text(code)
        for line in re.findall(r"(?:^|uv run )mazesmith (.*)", code, re.M):
            assert cli("", *shlex.split(line)).status == 0, line
    for link in re.findall(r'(?:\]\(|src=")([^)"#]+)', text):
        assert (page.parent / link).exists()


def test_the_manual_pictures_every_layout_and_algorithm():
    text = "".join(page.read_text() for page in PAGES)
    for kind, names in (("layout", LAYOUTS), ("algorithm", ALGORITHMS)):
        assert set(re.findall(rf"pictures/{kind}-([\w-]+)\.svg", text)) == set(names)

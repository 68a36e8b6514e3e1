import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from web_pages import DESK, PHONE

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


@pytest.fixture(params=[DESK, PHONE], ids=["desk", "phone"])
def screen(page, request):
    page.set_viewport_size(request.param)
    return page

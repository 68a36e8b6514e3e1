"""Every starter takes what a person might give, with no error and no note."""

from pathlib import Path

import pytest

from mazesmith.studio.jobs import Job, run
from mazesmith.studio.samples import sample
from mazesmith.studio.starters import STARTERS

NAMES = ["Noah", "Christopher Alexander", "I", "Zoë", "Mary-Jane Smith", "Al \N{PARTY POPPER}"]
MESSAGES = ["HAPPY BIRTHDAY", "Happy Birthday!", "Joyeux Noël", "Get well soon, dear Grandpa Joe"]
WISHES = [
    *((name, {"text": text}) for name in ("keyring", "name", "signet", "vase") for text in NAMES),
    *((name, {"reveal_text": text}) for name in ("hidden-message", "card") for text in MESSAGES),
    *(
        (name, {"outline": shape})
        for name in ("worksheet", "marble-maze", "laser", "signet", "keyring", "portrait")
        for shape in ("heart", "star", "dinosaur")
    ),
    ("ring", {"inscription": "Chris & Alex 12.06.2027"}),
    ("puzzle-box", {"side_text": "Christopher Alexander"}),
    *((name, {}) for name in STARTERS),
]


def shown(name, changes):
    starter = STARTERS[name]
    options, uploads = {"seed": "7", **starter.options}, {}
    for key, token in options.items():
        if str(token).startswith("sample:"):
            options[key] = token.removeprefix("sample:")
            uploads[options[key]] = Path(options[key]).absolute()
            uploads[options[key]].write_bytes(sample(token))
    return run(Job(starter.command, options | changes, uploads, starter=name))


@pytest.mark.sweep(keep=3)
@pytest.mark.parametrize(("name", "changes"), WISHES, ids=str)
def test_an_ordinary_wish(name, changes):
    answer = shown(name, changes)
    assert answer.get("error") is None
    assert answer["notes"] == []


def test_what_the_user_has_set_is_not_overruled():
    answer = shown("keyring", {"text": "Mary-Jane Smith", "width": "70"})
    assert "--width 70" in answer["downloads"]["3mf"]["command"]
    assert answer["remarks"] == ["To fit, it uses \u201cName in the middle: Mary-Jane Smith\u201d."]

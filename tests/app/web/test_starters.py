"""Every starter takes what a person might give, with no error and no note."""

from pathlib import Path

import pytest
import skimage.data

from mazesmith.studio.forms import options_of
from mazesmith.studio.jobs import Job, run
from mazesmith.studio.samples import sample
from mazesmith.studio.schema import field_states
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
    ("signet", {"text": "Noah", "outline": "heart"}),
    ("ring", {"inscription": "Chris & Alex 12.06.2027"}),
    *(("puzzle-box", {"side_text": it}) for it in ("Christopher Alexander", "Happy Birthday")),
    *((name, {}) for name in STARTERS),
]


def shown(name, changes, files=()):
    starter = STARTERS[name]
    options, uploads = {"seed": "7", **starter.options}, dict(files)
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


@pytest.mark.sweep(keep=2)
@pytest.mark.parametrize("name", STARTERS)
def test_the_form_answers_to_every_choice(name):
    starter = STARTERS[name]
    options = options_of(starter.command)
    for field in (it.name for it in options.shown if it.kind.metavar == "NAME"):
        for value in options.choices(field)[:12]:
            states = field_states(starter.command, {**starter.options, field: value}, name)
            assert field in states


def test_a_name_goes_on_a_plaque_beside_a_shape():
    changes = {"text": "Noah", "outline": "heart"}
    command = shown("keyring", changes)["downloads"]["3mf"]["command"]
    assert "--plaque Noah" in command
    assert "--outline heart" in command
    states = field_states("plate", STARTERS["keyring"].options | changes, "keyring")
    assert (states["text"]["off"], states["text"]["aside"]) == (None, None)


def test_a_labyrinth_stays_one_when_the_classical_form_gives_way():
    answer = shown("labyrinth", {"route": "classical", "rings": "5"})
    assert "--route labyrinth" in answer["downloads"]["pdf"]["command"]


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize(("name", "field"), [("animal", "artwork"), ("worksheet", "mask")])
def test_a_photograph_becomes_a_portrait(name, field):
    photograph = Path(skimage.data.__file__).with_name("coffee.png")
    answer = shown(name, {field: photograph.name}, {photograph.name: photograph})
    assert answer["notes"] == []
    assert "--shade coffee.png" in answer["downloads"]["pdf"]["command"]

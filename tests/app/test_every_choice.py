"""Every choice of every option, on every form: it is planned, or refused in words."""

from contextlib import suppress

import pytest

import mazesmith
from mazesmith.planning.table import plan_of
from mazesmith.recipes.makers import maker

FORMS = [
    ("box", {}),
    ("ring", {}),
    ("ring", {"spinner": True}),
    ("ring", {"signet": True}),
    ("cylinder", {}),
    ("cylinder", {"ball": 6}),
    ("plate", {}),
    ("plate", {"ball": 6, "levels": 2}),
    *(("surface", {"shape": shape}) for shape in ("torus", "mobius", "cube", "sphere")),
    ("surface", {"shape": "egg", "size": 30}),
]


@pytest.mark.sweep(keep=1)
@pytest.mark.parametrize(("command", "form"), FORMS, ids=str)
def test_no_choice_breaks_a_planner(command, form):
    options = maker(command, with_output=False).options
    planned = 0
    for name in {"route", "layout", "relief", "process", "profile", "start"} & set(options.options):
        for value in options.choices(name):
            with suppress(mazesmith.MazeError):
                plan_of(maker(command).recipe({"seed": 1, **form, name: value}))
                planned += 1
    assert planned >= 10


@pytest.mark.parametrize(("command", "form"), [FORMS[0], FORMS[2], FORMS[8], FORMS[-1]], ids=str)
def test_the_classical_labyrinth_is_refused_with_advice_that_works(command, form):
    with pytest.raises(mazesmith.OptionError, match="route='labyrinth'"):
        maker(command).recipe({**form, "route": "classical"})

"""Pictures of rectangular mazes: find the lattice, read it, and check that it explains the ink."""

import numpy as np
from PIL import Image, ImageOps

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError
from mazesmith.core.files.pictures import on_white, open_picture
from mazesmith.core.messages import Message
from mazesmith.readers.pictures.crop import cropped, squared
from mazesmith.readers.pictures.lattice import UNCLEAR, read_lattice, usual_run
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.sketch import GAP

# Above the middle first, so that a hairline that is spread over two pixels still counts.
_THRESHOLDS = (0.6, 0.5)


def read_picture(data: bytes, invert: bool, name: str) -> Puzzle:
    picture = on_white(open_picture(data, name))
    picture = ImageOps.invert(picture) if invert else picture
    advice = Message(
        f"If its walls are {'dark, leave out' if invert else 'light on dark, add'} --invert."
    )
    for threshold in _THRESHOLDS:
        ink = squared(cropped(_wall_pixels(picture, threshold, name), name))
        size = min(usual_run(ink), usual_run(~ink))
        if size < 4 and threshold != _THRESHOLDS[0]:
            break  # at this size, some lattice would fit by chance
        if size <= 1.2 and usual_run(~ink) < 2.5 and _is_blurred(picture, name):
            break
        puzzle = read_lattice(ink, name)
        if puzzle and puzzle.guesses[0] == GAP:
            return puzzle
        if puzzle and threshold == _THRESHOLDS[0]:
            note = "Found no way in and out of {}. See the reading with -o read.svg. {}"
            return puzzle.noted(Message(note, name, advice))
    raise InputError.about(
        "Can't find a regular grid of walls in {}. It must show one upright rectangular maze. {}",
        name,
        advice,
    )


def _is_blurred(picture: Image.Image, name: str) -> bool:
    """Whether many pixels are mid-grey, which rules out a picture of one pixel to a block."""
    if picture.getcolors(2):
        return False
    dark, not_light = (_wall_pixels(picture, it, name).sum() for it in UNCLEAR)
    return bool(dark < 0.8 * not_light)


def _wall_pixels(picture: Image.Image, threshold: float, name: str) -> Flags:
    grey = np.asarray(picture.convert("L"))
    darkest, lightest = int(grey.min()), int(grey.max())
    if lightest - darkest < 40:
        raise InputError(f"The picture {name} is all one tone, so it shows no walls.")
    ink = grey < darkest + threshold * (lightest - darkest)
    bands = [np.asarray(band) for band in picture.split()]
    if np.array_equal(bands[0], bands[1]) and np.array_equal(bands[1], bands[2]):
        return ink
    is_coloured = np.ptp([band[ink] for band in bands], axis=0) > 90
    if is_coloured.mean() < 0.6:  # a solution or a marker, drawn on grey or black walls
        ink[ink] = ~is_coloured
    return ink

"""Outlines of those pictures that are better known from the side. y points down.

Each is corners that are then rounded off. The animals are plump, so that a leg or an ear still
holds a passage in a maze of 300 whole cells. The others are for cells that are cut.
"""

import numpy as np

from mazesmith.core.arrays import Floats

# A corner that is listed twice stays sharp.
_DRAWINGS = {
    "cat": (
        "12,0 12,0 27,13 41,13 56,0 56,0 61,22 62,38 50,50 63,62 69,80 68,96 78,94 80,78 74,60 "
        "80,48 91,54 95,80 90,105 70,112 20,112 2,112 2,100 10,97 7,74 18,50 6,38 7,22"
    ),
    "rabbit": (
        "14,0 27,3 33,34 38,34 45,3 59,0 62,16 50,42 52,58 72,62 84,80 85,90 92,86 101,94 98,107 "
        "84,107 80,116 36,116 8,116 7,105 18,102 14,84 19,73 3,69 -2,57 8,44 17,39 8,16"
    ),
    "duck": (
        "0,24 15,19 19,4 36,-2 52,6 55,24 45,41 62,47 82,44 100,30 100,30 103,58 92,84 64,94 "
        "30,92 12,78 10,58 23,42 19,36 2,35"
    ),
    "fish": (
        "-4,42 -4,42 10,20 32,9 42,-3 66,-6 66,-6 62,11 74,22 84,31 96,15 112,8 112,8 103,40 "
        "112,72 112,72 96,65 84,49 74,58 60,68 62,82 62,82 44,80 36,71 12,63"
    ),
    "elephant": (
        "12,12 26,0 46,0 56,8 84,5 106,16 111,42 106,62 106,86 106,86 88,86 88,86 85,64 62,64 "
        "60,86 60,86 41,86 41,86 40,56 32,46 23,45 21,64 19,80 6,84 -4,78 -3,68 7,68 7,40"
    ),
    "dinosaur": (
        "0,12 8,1 27,-1 36,12 37,36 44,47 62,42 82,48 94,62 106,62 118,52 118,52 116,72 102,84 "
        "88,85 88,104 88,104 71,104 71,104 70,88 52,88 50,104 50,104 33,104 33,104 32,80 21,62 "
        "19,40 18,25 2,25"
    ),
}
_FINER_DRAWINGS = {
    "car": (
        "0,30 26,26 26,26 38,0 84,0 98,26 98,26 126,30 128,58 128,58 112,58 112,58 111,74 89,74 "
        "88,58 88,58 40,58 40,58 39,74 17,74 16,58 16,58 0,58 0,58"
    ),
    "bus": (
        "0,0 14,0 92,0 106,0 108,32 108,32 128,34 128,62 128,62 114,62 114,62 113,78 91,78 90,62 "
        "90,62 40,62 40,62 39,78 17,78 16,62 16,62 0,62 0,62 0,14"
    ),
    "planet": (
        "24,40 24,40 26,18 44,2 68,0 88,12 93,22 93,22 120,14 130,26 98,48 98,48 96,68 78,84 "
        "54,86 34,74 29,66 29,66 2,74 -8,62"
    ),
    "ufo": (
        "36,28 36,28 38,0 82,0 84,28 84,28 112,34 126,48 112,62 92,66 92,66 102,84 102,84 90,84 "
        "90,84 78,68 78,68 42,68 42,68 30,84 30,84 18,84 18,84 28,66 28,66 8,62 -6,48 8,34"
    ),
    "snail": (
        "-4,2 4,-2 12,20 12,20 17,20 17,20 24,-2 32,2 25,24 25,24 29,36 28,62 36,66 36,66 33,40 "
        "48,14 76,8 102,22 108,50 100,70 100,70 124,86 124,86 80,90 20,92 4,74 0,36 4,24 4,24"
    ),
}


def _rounded(drawing: str) -> Floats:
    """Round the corners by three passes of Chaikin's method, and centre on the origin."""
    corners = np.array([pair.split(",") for pair in drawing.split()], np.float64)
    for _ in range(3):
        step = (np.roll(corners, -1, axis=0) - corners) / 4
        corners = np.stack((corners + step, corners + 3 * step), axis=1).reshape(-1, 2)
    return np.asarray(corners - (corners.min(axis=0) + corners.max(axis=0)) / 2)


ANIMALS = {name: _rounded(drawing) for name, drawing in _DRAWINGS.items()}
FINER = {name: _rounded(drawing) for name, drawing in _FINER_DRAWINGS.items()}

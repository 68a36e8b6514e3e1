"""A heart, for mazes and for fonts that have none. It is about 2 across, and y points down."""

import math

import numpy as np

_CORNERS = 120
_FULLNESS = 1.3  # the usual heart curve has 2; less gives a wider point, with room for cells
_RADIUS = 17  # of the curve, which reaches down so far
_LIFT = 0.5  # in the curve's units, towards the middle of its box

# The usual heart curve is x = 16 sin³ t, with this y.
_T = np.arange(_CORNERS) * math.tau / _CORNERS
_X = 16 * np.sin(_T) * np.abs(np.sin(_T)) ** _FULLNESS
_Y = 13 * np.cos(_T) - 5 * np.cos(2 * _T) - 2 * np.cos(3 * _T) - np.cos(4 * _T)

HEART = np.column_stack((_X / _RADIUS, -(_Y + _LIFT) / _RADIUS))
HEART_SIGNS = "\N{BLACK HEART SUIT}\N{HEAVY BLACK HEART}"

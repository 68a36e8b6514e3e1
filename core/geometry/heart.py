"""A heart, for mazes and for fonts that have none. It is about 2 across, and y points down."""

import math

import numpy as np

_T = np.arange(120) * math.tau / 120
_X = 16 * np.sin(_T) * np.abs(np.sin(_T)) ** 1.3
_Y = 13 * np.cos(_T) - 5 * np.cos(2 * _T) - 2 * np.cos(3 * _T) - np.cos(4 * _T)

HEART = np.column_stack((_X / 17, -(_Y + 0.5) / 17))
HEART_SIGNS = "\N{BLACK HEART SUIT}\N{HEAVY BLACK HEART}"

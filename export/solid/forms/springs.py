"""How long a printed spring must be, so that it bends and does not break. In mm.

A spring is a cantilever of even section, bent at its tip. Its greatest strain is at its root:

    strain = 3 * thickness * deflection / (2 * length ** 2)

PLA yields at about 2%. Guides to snap fits allow half of that for one that is opened again and
again, and a print is weaker across its layers. So a lid's spring, 1.6 thick and bent by 0.6, is
sqrt(3 * 1.6 * 0.6 / (2 * 0.008)) = 13.4 long.
"""

import math

MOST_STRAIN = 0.008


def spring_length(thickness: float, deflection: float) -> float:
    """Return the distance from a spring's root at which it may be bent by so much."""
    return math.sqrt(3 * thickness * deflection / (2 * MOST_STRAIN))


def most_deflection(thickness: float, length: float) -> float:
    """Return how far a spring may be bent, at this distance from its root."""
    return 2 * MOST_STRAIN * length**2 / (3 * thickness)

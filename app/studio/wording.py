"""The studio's plain words for options and their values. Labels stand in the declarations."""

import re

from mazesmith.core.messages import Named, spelt
from mazesmith.core.options import OptionSet

# By option, the labels of those choices whose own names would not do.
_CHOICE_LABELS = {
    "layout": {
        "square": "Squares",
        "hex": "Hexagons",
        "triangle": "Triangles",
        "polar": "Round",
        "octagon": "Octagons",
        "cairo": "Pentagons",
        "voronoi": "Pebbles",
        "faces": "The model's faces",
    },
    "route": {
        "tour": "A tour of the whole shape",
        "labyrinth": "One path, with no choices",
        "classical": "The classical labyrinth",
    },
    "age": {"4-6": "4 to 6", "6-8": "6 to 8", "9-12": "9 to 12"},
    "animate": {"carve": "The carving", "solve": "The search"},
    "border": {"stepped": "Along the cells", "smooth": "Smoothed", "exact": "The shape's own"},
    "islands": {"bridge": "Bridge them", "largest": "Keep the largest"},
    "solver": {"bfs": "Breadth first", "dfs": "Depth first", "astar": "A*"},
    "process": {"fdm": "Filament printer", "resin": "Resin printer", "cast": "Casting"},
    "material": {"pla": "PLA", "petg": "PETG", "abs": "ABS"},
    "shape": {"mobius": "Möbius strip", "dodecahedron": "Twelve faces"},
    "outside": {"6": "6 sides", "8": "8 sides"},
    "paper": {"6x9in": "6 by 9 inches", "8.5x11in": "8.5 by 11 inches"},
    "language": {
        "en": "English",
        "de": "Deutsch",
        "fr": "Français",
        "es": "Español",
        "ja": "日本語",
        "ko": "한국어",
        "zh-Hans": "简体中文",
        "zh-Hant": "繁體中文",
    },
}


def choice_label(option: str, choice: str) -> str:
    """Return the label of one of an option's choices. Most are the name, written as words."""
    if label := _CHOICE_LABELS.get(option, {}).get(choice):
        return label
    words = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", choice)
    return words[:1].upper() + words[1:]


def in_plain_words(text: str, options: OptionSet) -> str:
    """Spell a message's options as their labels, in quotes."""

    def spelling(named: Named) -> str:
        declared = options.options.get(named.option)
        label = declared.label if declared else named.option.replace("_", " ")
        if not named.value:
            return f"\u201c{label}\u201d"
        value = named.value
        if declared and value in declared.kind.choices:
            value = choice_label(named.option, value)
        return f"\u201c{label}: {value}\u201d"

    return spelt(text, spelling)

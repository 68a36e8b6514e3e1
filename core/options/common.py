"""Options and rules that groups in several folders have."""

from mazesmith.core import limits
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Option
from mazesmith.core.options.kinds import Kind
from mazesmith.core.options.rules import Condition, excludes, needs

WAY_IS_SHOWN = needs("solution", "key", "animate=solve", "overlay", "path", "fold")

FONT = Option(
    kinds.FILE,
    "A font for any words: a TrueType or OpenType file, or the name of one that is installed.",
    serves=(
        "text",
        "plaque",
        "title",
        "inscription",
        "reveal_text",
        "side_text",
        "caption",
        "language",
        "words",
    ),
)
INVERT = Option(
    kinds.SWITCH,
    "Swap ink and blank in a mask, text or revealed picture, or in a maze with light walls.",
    rules=(excludes("outline"),),
    serves=("mask", "text", "maze", "reveal", "reveal_text"),
    label="Swap dark and light",
)
ENCODING = Option(
    kinds.ENCODING,
    "The encoding of a text file that is read, such as cp1251.",
    usual="told from its content",
    serves=(
        "mask",
        "maze",
        "reveal",
        "emblem",
        "artwork",
        "shade",
        "start_picture",
        "goal_picture",
        "cover_picture",
        "names",
    ),
    label="Text encoding",
)


def is_several(levels: object) -> bool:
    """Tell whether a value of the option `levels` asks for more than one."""
    return levels not in (None, 1)


ON_LEVELS = Condition("levels", lambda values: is_several(values["levels"]))
LEVELS = Option(
    kinds.whole(1, limits.LEVELS),
    "One maze over so many levels, joined by stairs. Level 1 is the top.",
    rules=(
        excludes(
            "reveal",
            "reveal_text",
            when=is_several,
            why="Stairs would break up the picture. Leave out {} or {}.",
        ),
    ),
    span=(1, 8),
)
OBJECT = Option(
    Kind("OBJECT", lambda value: kinds.TEXT.parse(str(value)), (), "str | int"),
    "One of the objects in a 3MF, by its name or its number from 1.",
    label="Object in the file",
)

"""Breaking words into lines."""

import re
from dataclasses import replace

from mazesmith.export.drawing.model import Label

# Chinese and Japanese may break after any letter, but not before a small one or a stop.
_UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_NEVER_FIRST = "、。っゃゅょッャュョー！），：？"  # noqa: RUF001
_WORD = re.compile(rf"(?:[{_UNSPACED}]|[^\s{_UNSPACED}]+)(?:[{_NEVER_FIRST}]| [!?:;])*\s*")

_SPACE = 0.3  # ems, which may hang over the end of a line
_NARROWER = [1 - step / 40 for step in range(24)]  # shares of the width, at which to try


def wrapped(label: Label, width: float, pitch: float = 1.4) -> list[Label]:
    """Break a label into as few lines as fit, of even length. The first takes the label's place.

    A word that is too long for a line shrinks them all. `pitch` is their distance, in ems.
    """
    lines = []
    for paragraph in label.text.splitlines():
        lines += _even_lines(label, paragraph, width)
    size = min((replace(label, text=line).within(width).size for line in lines), default=label.size)
    x, y = label.at
    return [
        replace(label, text=line, size=size, at=(x, y + row * pitch * size))
        for row, line in enumerate(lines)
    ]


def _even_lines(label: Label, text: str, width: float) -> list[str]:
    """Break the text at the narrowest width that takes no more lines than the whole width."""
    words = _WORD.findall(" ".join(text.split()))
    lengths = [replace(label, text=word).width for word in words]

    def broken_at(room: float) -> list[str]:
        lines, used = [""], 0.0
        for word, length in zip(words, lengths, strict=True):
            overhang = _SPACE * label.size if word.endswith(" ") else 0.0
            if lines[-1] and used + length - overhang > room:
                lines.append("")
                used = 0.0
            lines[-1] += word
            used += length
        return [line.strip() for line in lines]

    tries = [broken_at(share * width) for share in _NARROWER]
    return [lines for lines in tries if len(lines) == len(tries[0])][-1]

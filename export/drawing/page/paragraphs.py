"""Breaking words into lines."""

import re
from dataclasses import replace

from mazesmith.export.drawing.model import Label

# Chinese and Japanese may break after any letter, but not before a small one or a stop.
_UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_NEVER_FIRST = "、。っゃゅょッャュョー！），：？"  # noqa: RUF001
_WORD = re.compile(rf"(?:[{_UNSPACED}]|[^\s{_UNSPACED}]+)(?:[{_NEVER_FIRST}]| [!?:;])*\s*")


def wrapped(label: Label, width: float, pitch: float = 1.4) -> list[Label]:
    """In as few lines as fit, of even length, the first at its place. A long word shrinks them."""
    lines = [it for text in label.text.splitlines() for it in _even_lines(label, text, width)]
    size = min((replace(label, text=it).within(width).size for it in lines), default=label.size)
    return [
        replace(label, text=text, size=size, at=(label.at[0], label.at[1] + row * pitch * size))
        for row, text in enumerate(lines)
    ]


def _even_lines(label: Label, text: str, width: float) -> list[str]:
    words = _WORD.findall(" ".join(text.split()))
    lengths = [replace(label, text=it).width for it in words]

    def within(room: float) -> list[str]:
        lines, used = [""], 0.0
        for word, length in zip(words, lengths, strict=True):
            if lines[-1] and used + length - 0.3 * label.size * word.endswith(" ") > room:
                lines, used = [*lines, ""], 0.0
            lines[-1], used = lines[-1] + word, used + length
        return [it.strip() for it in lines]

    tries = [within(width * (1 - step / 40)) for step in range(24)]
    return [it for it in tries if len(it) == len(tries[0])][-1]

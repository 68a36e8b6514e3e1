"""Reading a class list: a name on each line, or a table as a spreadsheet saves it."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

from mazesmith.core.errors import InputError, counted
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.files.text import decode
from mazesmith.core.messages import Message

_Row = list[str]

# Headings, in lower case and with only their letters.
_FIRST_NAME = re.compile(
    r"(preferred|first|given|christian|fore|nick)names?|first|vorname|rufname|pr[ée]nom|nombre"
)
_WHOLE_NAME = re.compile(
    r"(full|pupils?|students?|childs?|learner)?names?|pupils?|students?|child(ren)?|nom|[ée]l[èe]ves?"
    r"|sch[üu]ler(in)?|kind|alumn[oa]s?|名前|氏名|이름|姓名|名字"
)
_SURNAME = re.compile(r"(last|family|sur)names?|last|nachname|familienname|nom|name|apellidos?")
_TOTAL = re.compile(r"total\b.*")
_SURNAME_FIRST = re.compile(r"[^\d,;\t]+, [^\d,;\t]+")  # as typed: a spreadsheet leaves no space
_LIST_MARK = re.compile(r"^(\d+[.)]|[-*•])\s+")
_DELIMITERS = ("\t", ";", ",")
_MOST_ABOVE_A_HEADING = 6  # rows, such as a title and the teacher's name
_LONGEST_NAME = 60  # letters


def read_names(
    file: Path, column: str | None, encoding: str | None
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the names in a file, and any notes. `column` is a heading, or a number from 1."""
    text, notes = decode(read_bytes(file), str(file), encoding)
    if text is None:
        raise InputError.about(
            "{} is not text. Save it as CSV, or with one name on each line.", file
        )
    rows = _rows_of(text, file)
    heading, rows = _split_at_the_heading(rows, column)
    if not heading and len(rows) == 1 and not column:  # names with commas between
        rows = [[cell] for cell in rows[0]]
    chosen = _name_column(heading, rows, column, file)
    rows = [row for row in rows if _is_a_name(row[chosen]) and row != heading]
    if not heading and len(rows) > 1 and _is_a_title(rows[0][chosen]):
        notes += (Message("Skipped {!r} in {}, as a title.", rows.pop(0)[chosen], file),)
    if not rows:
        raise InputError.about("{} holds no names. Put one on each line.", file)
    names = [_in_speaking_order(_LIST_MARK.sub("", row[chosen])) for row in rows]
    if len(longest := max(names, key=len)) > _LONGEST_NAME:
        raise InputError.about("In {}, {!r}... is too long for a name.", file, longest[:30])

    surname = _find(_SURNAME, heading)
    if surname not in (None, chosen):
        names = _told_apart(names, [row[surname or 0] for row in rows])
    return tuple(names), notes


def _rows_of(text: str, file: Path) -> list[_Row]:
    """Split the text at whichever delimiter most lines have. All rows get the same width."""
    text = re.sub(r"\Asep=.\n", "", text)
    lines = text.splitlines()
    delimiter = max(_DELIMITERS, key=lambda sign: sum(sign in line for line in lines))
    if delimiter == "," and _commas_part_surnames([line for line in lines if line.strip()]):
        delimiter = "\t"
    try:
        table = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError.about("{} can't be read as a table: {}.", file, error) from None
    rows = [[" ".join(cell.split()) for cell in row] for row in table if "".join(row).strip()]
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _commas_part_surnames(lines: list[str]) -> bool:
    """Tell whether each line is one name, though some are written as "Lovelace, Ada"."""
    with_commas = [line for line in lines if "," in line]
    if len(lines) < 2 or _is_a_heading(lines[0].split(",")):
        return False
    return all(map(_SURNAME_FIRST.fullmatch, with_commas))


def _is_a_heading(row: _Row) -> bool:
    return any(_find(words, row) is not None for words in (_FIRST_NAME, _WHOLE_NAME))


def _split_at_the_heading(rows: list[_Row], column: str | None) -> tuple[_Row, list[_Row]]:
    for index, row in enumerate(rows[:_MOST_ABOVE_A_HEADING]):
        if _is_a_heading(row) or _headed(column, row) is not None:
            return row, rows[index + 1 :]
    return [], rows


def _find(words: re.Pattern[str], heading: _Row) -> int | None:
    plain = (re.sub(r"[\W\d_]", "", cell.casefold()) for cell in heading)
    return next((index for index, cell in enumerate(plain) if words.fullmatch(cell)), None)


def _headed(column: str | None, row: _Row) -> int | None:
    cells = [cell.casefold() for cell in row]
    if column and not column.isdecimal() and column.casefold() in cells:
        return cells.index(column.casefold())
    return None


def _name_column(heading: _Row, rows: list[_Row], column: str | None, file: Path) -> int:
    """Choose the column that was asked for, or is headed as names, or is the only one of words."""
    first_row = heading or (rows[0] if rows else [""])
    if column:
        chosen = int(column) - 1 if column.isdecimal() else _headed(column, heading)
        if chosen is not None and 0 <= chosen < len(first_row):
            return chosen
        problem = Message("{} has no column {!r}.", file, column)
    else:
        of_words = [
            index
            for index in range(len(first_row))
            if 2 * sum(_is_a_name(row[index]) for row in rows) > len(rows)
        ]
        only_one = (of_words or [0])[0] if len(of_words) < 2 else None
        for found in (_find(_FIRST_NAME, heading), _find(_WHOLE_NAME, heading), only_one):
            if found is not None:
                return found
        problem = Message("{} has {} of words.", file, counted(len(of_words), "column"))
    choices = ", ".join(f"{number} ({cell})" for number, cell in enumerate(first_row, 1) if cell)
    raise InputError.about("{} Give --names-column as one of {}.", problem, choices)


def _is_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _TOTAL.fullmatch(cell.casefold())


def _is_a_title(cell: str) -> bool:
    return cell.endswith(":") or any(map(str.isdigit, _LIST_MARK.sub("", cell)))


def _in_speaking_order(name: str) -> str:
    """Turn "Lovelace, Ada" into "Ada Lovelace"."""
    surname, _, given = name.partition(",")
    return f"{given} {surname}".strip()


def _told_apart(names: list[str], surnames: list[str]) -> list[str]:
    """Where pupils share a name, add the surname's initial, or if need be all of it."""
    pupils = list(zip(names, surnames, strict=True))
    with_the_name = Counter(names)
    with_the_initial = Counter((name, surname[:1]) for name, surname in pupils)
    told_apart = []
    for name, surname in pupils:
        if with_the_name[name] == 1 or not surname:
            told_apart.append(name)
        elif with_the_initial[name, surname[0]] == 1:
            told_apart.append(f"{name} {surname[0]}.")
        else:
            told_apart.append(f"{name} {surname}")
    return told_apart

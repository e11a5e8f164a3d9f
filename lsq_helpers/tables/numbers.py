"""Read a column of numbers, whichever decimal mark and unit it is written with."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from lsq_helpers.tables.table import MISSING, Table
from lsq_helpers.tables.text import note, shapes

OTHER = {".": ",", ",": "."}
#: What may stand between thousands beside either decimal mark: spaces and apostrophes.
GAPS = " \u00a0\u202f\u2009'\u2019"
#: A number, for each decimal mark. Thousands come in threes, and never after a leading zero.
NUMBER = {
    mark: re.compile(
        rf"[-+\u2212]?(?:(?:\d+(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+\u2212]?\d+)?"
        rf"|[1-9]\d{{0,2}}(?:[{other}{GAPS}]\d{{3}})+(?:[{mark}]\d*)?)"
    )
    for mark, other in OTHER.items()
}
#: For each decimal mark, the changes after which Python can read a number.
TO_PYTHON = {m: str.maketrans(m + "\u2212", ".-", other + GAPS) for m, other in OTHER.items()}
#: A currency before a number, or a unit after it. The ends of 4th and 2B are not units.
UNIT = re.compile(
    r"[A-Z]{0,2}[$€£¥₹]\s*(?=-?\.?\d)"
    r"|(?<=\d)(?!(?:st|nd|rd|th|[A-Z])$)\s*(?:[%°$€£¥₹]|[^\W\d])[^\d\s]{0,7}\d?$"
)


def is_number(cell: object, marks: str = ".,") -> bool:
    """Tell whether a cell is a number under one of some decimal marks."""
    return isinstance(cell, int | float) or any(NUMBER[mark].fullmatch(str(cell)) for mark in marks)


def possible_marks(forms: set[str]) -> list[str]:
    """Return the decimal marks under which all of these shapes are numbers."""
    return [mark for mark, pattern in NUMBER.items() if all(map(pattern.fullmatch, forms))]


def without_unit(cells: pd.Series) -> tuple[pd.Series, str]:
    """If every cell is a number with the same unit, return the numbers' text and that unit."""
    if all(UNIT.search(text) and is_number(UNIT.sub("", text)) for text in map(str, cells)):
        units = {"".join(UNIT.findall(text)).strip() for text in cells}
        if len(units) == 1:
            return cells.map(lambda text: UNIT.sub("", text)).astype(object), units.pop()
    return cells, ""


def proven_marks(table: Table, skipped: set[str]) -> set[str]:
    """Return the decimal marks of the columns that can be read in only one way."""
    ignored = shapes(["", *(table.options["missing"] or MISSING)])
    columns = (pd.Series([*table.forms[name] - ignored]) for name in table.forms.keys() - skipped)
    found = [possible_marks(set(without_unit(forms)[0].tolist())) for forms in columns]
    return {marks[0] for marks in found if len(marks) == 1}


def _decimal_mark(table: Table, cells: pd.Series, forms: set[str], quiet: bool) -> str:
    allowed = table.options["decimal"] or ".,"
    if not (marks := [mark for mark in possible_marks(forms) if mark in allowed]):
        bad = min((cells[[not is_number(c, mark) for c in cells]] for mark in allowed), key=len)
        if is_number(bad.iloc[0]):
            reason = "other rows differ" if allowed == ".," else f"decimal={allowed!r} was given"
            raise ValueError(f"{table.quote(bad)}, but {reason}. Use one decimal mark throughout.")
        raise ValueError(
            f"{table.quote(bad)}, which is not a number ({len(bad):,} of its {len(cells):,} values "
            "cannot be read). Use one unit, or none, in the whole column. Or list such values in "
            "missing=[...], or the column in categorical=[...] or exclude=[...]."
        )
    if len(marks) == 1 or not re.search("[.,]", "".join(forms)):
        return marks[0]
    example = next(cell for cell in cells if isinstance(cell, str) and re.search("[.,]", cell))
    written = "," if "," in example else "."  # a cell such as 1,234 can be read either way
    if (
        not (known := table.marks) and table.separator != ";"
    ):  # guess a point, as in a workbook's own fractions
        known = {"."} if written == "." or float in map(type, table.frame.values.flat) else set()
    if len(known) == 1:
        mark = min(known)
        if not quiet and (mark != written or OTHER[mark] in table.options["marks"]):
            value, option = float(example.translate(TO_PYTHON[mark])), f"decimal={OTHER[mark]!r}"
            note(f"{example} in {cells.name!r} was read as {value:.15g}. If wrong, pass {option}.")
        return mark
    raise ValueError(
        f"{table.quote(cells[cells == example])}. If {written!r} is its decimal mark, pass "
        f"decimal={written!r}. If it separates thousands, pass decimal={OTHER[written]!r}."
    )


def parse(table: Table, cells: pd.Series, forms: set[str], quiet: bool = False) -> pd.Series:
    """Return cells, whose shapes are ``forms``, as int64 if written whole, or else as float64."""
    mark, plain = _decimal_mark(table, cells, forms, quiet), cells.to_numpy()
    changes, written = TO_PYTHON[mark], "".join(forms)
    table.options["thousands"] |= OTHER[mark] in written
    if written.translate(changes) != written:
        plain = np.array([c.translate(changes) if type(c) is str else c for c in plain], object)
    if not re.search(f"[{mark}eE]", written):
        with suppress(OverflowError, ValueError):
            return pd.Series(plain.astype(np.int64), cells.index, name=cells.name)
    if (huge := np.isinf(values := plain.astype(float))).any():
        raise ValueError(f"{table.quote(cells[huge])}, which is too large. Correct it.")
    return pd.Series(values, cells.index, name=cells.name)


def parse_in_unit(table: Table, name: str, unit: str) -> pd.Series:
    """Return a column of new rows. It may omit its unit, but not %: 0.5 could be 50% or 0.5%."""
    cells = table.cells(name)
    bare, found = without_unit(cells) if unit else (cells, "")
    if len(cells) and found != unit and (found or unit == "%"):
        raise ValueError(f"{table.quote(cells)}. Write every value in the training unit, {unit!r}.")
    return parse(table, bare, shapes(bare.values)) if len(bare) else bare.astype(float)

"""Read a column of numbers, whichever decimal mark and unit it is written with."""

import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pandas as pd

from lsq_helpers.tables.table import Table
from lsq_helpers.tables.text import as_text, note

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
TO_PYTHON = {
    mark: str.maketrans(mark + "\u2212", ".-", other + GAPS) for mark, other in OTHER.items()
}
#: A currency before a number, or a unit after it. The ends of 4th and 2B are not units.
UNIT = re.compile(
    r"[A-Z]{0,2}[$€£¥₹]\s*(?=-?\.?\d)"
    r"|(?<=\d)(?!(?:st|nd|rd|th|[A-Z])$)\s*(?:[%°$€£¥₹]|[^\W\d])[^\d\s]{0,7}\d?$"
)


def is_number(cell: object) -> bool:
    """Tell whether a cell is a number under either decimal mark."""
    return bool(possible_marks([cell]))


def possible_marks(cells: Iterable) -> list[str]:
    """Return the decimal marks under which all of these cells are numbers."""
    texts = [str(cell) for cell in cells if not isinstance(cell, int | float)]
    return [mark for mark, pattern in NUMBER.items() if all(map(pattern.fullmatch, texts))]


def without_unit(cells: pd.Series) -> tuple[pd.Series, str]:
    """If every cell is a number with the same unit, return the numbers' text and that unit."""
    bare, units = {}, set()
    for cell in cells.unique():
        bare[cell] = UNIT.sub("", text := as_text(cell))
        units.add("".join(UNIT.findall(text)).strip())
        if len(units) > 1 or units == {""} or not is_number(bare[cell]):
            return cells, ""
    return cells.map(bare).astype(object), "".join(units)


def proven_marks(table: Table) -> set[str]:
    """Return the decimal marks of the columns that can be read in only one way."""
    found = (possible_marks(without_unit(table.cells(name))[0].unique()) for name in table.frame)
    return {marks[0] for marks in found if len(marks) == 1}


def _decimal_mark(table: Table, cells: pd.Series, distinct: list, quiet: bool) -> str:
    allowed = table.options["decimal"] or ".,"
    if not (marks := [mark for mark in possible_marks(distinct) if mark in allowed]):
        bad = min((cells[[m not in possible_marks([c]) for c in cells]] for m in allowed), key=len)
        if is_number(bad.iloc[0]):
            reason = "other rows differ" if allowed == ".," else f"decimal={allowed!r} was given"
            raise ValueError(f"{table.quote(bad)}, but {reason}. Use one decimal mark throughout.")
        raise ValueError(
            f"{table.quote(bad)}, which is not a number ({len(bad):,} of its {len(cells):,} values "
            "cannot be read). Use one unit, or none, in the whole column. Or list such values in "
            "missing=[...], or the column in categorical=[...] or exclude=[...]."
        )
    example = next((c for c in distinct if isinstance(c, str) and re.search("[.,]", c)), None)
    if len(marks) == 1 or example is None:
        return marks[0]
    written = "," if "," in example else "."  # a cell such as 1,234 can be read either way
    known = table.marks
    if not known and table.separator != ";":  # guess a point, as in a workbook's own fractions
        known = {"."} if written == "." or float in map(type, table.frame.values.flat) else set()
    if len(known) == 1:
        if written not in known and not quiet:
            whole, option = example.replace(written, ""), f"decimal={written!r}"
            note(
                f"{example} in {cells.name!r} was read as {whole}. If that is wrong, pass {option}."
            )
        return min(known)
    raise ValueError(
        f"{table.quote(cells[cells == example])}. If {written!r} is its decimal mark, pass "
        f"decimal={written!r}. If it separates thousands, pass decimal={OTHER[written]!r}."
    )


def parse_numbers(table: Table, cells: pd.Series, quiet: bool = False) -> pd.Series:
    """Return cells as int64 if they are written whole, or else as float64."""
    codes, distinct = pd.factorize(cells.to_numpy())
    changes = TO_PYTHON[_decimal_mark(table, cells, distinct.tolist(), quiet)]
    plain = np.array([c.translate(changes) if isinstance(c, str) else c for c in distinct], object)
    values = plain.astype(float)[codes]
    if np.isinf(values).any():
        raise ValueError(f"{table.quote(cells[np.isinf(values)])}, which is too large. Correct it.")
    if float not in map(type, plain):
        with suppress(ValueError, OverflowError):
            values = plain.astype(np.int64)[codes]
    return pd.Series(values, cells.index, name=cells.name)


def numbers_in_unit(table: Table, name: str, unit: str) -> pd.Series:
    """Return a column of new rows. It may omit its unit, but not %: 0.5 could be 50% or 0.5%."""
    cells = table.cells(name)
    bare, found = without_unit(cells) if unit else (cells, "")
    if len(cells) and found != unit and (found or unit == "%"):
        raise ValueError(f"{table.quote(cells)}. Write every value in the training unit, {unit!r}.")
    return parse_numbers(table, bare)

"""Choose the rows to use."""

import re
from itertools import product

import numpy as np
import pandas as pd

from lsq_helpers.tables.columns import AMOUNT
from lsq_helpers.tables.numbers import TO_PYTHON, UNIT, is_number
from lsq_helpers.tables.table import MISSING, Table
from lsq_helpers.tables.text import as_text, fold, listing, note, on_lines


def cases(table: Table) -> Table:
    """Leave out rows of units or questions at the top, and of footnotes or totals at the end."""
    for row, most, kind, test in (
        (-1, 20, "a footnote", _is_footnote),
        (-1, 1, "a row of totals", _is_totals),
        (0, 3, "a row of units or questions", _is_description),
    ):
        for _ in range(min(most, len(table.frame) - 1)):
            cells = table.frame.iloc[row].items()
            if not test(table, {name: as_text(c) for name, c in cells if c not in ("", *MISSING)}):
                break
            note(f"{on_lines(table.frame.index[[row]], table.file)} is {kind}, not a case.")
            table = table.only(table.frame.index.delete(row))
    return table


def _is_value(table: Table, name: str, text: str) -> bool:
    """Tell whether a text recurs in its column, or was a category in the training table."""
    return fold(text) in table.options.get("trained", ()) or np.sum(table.frame[name] == text) > 1


def _is_footnote(table: Table, row: dict[str, str]) -> bool:
    first, *others = table.frame.columns
    is_prose = others and list(row) == [first] and re.search(r"^[#*]|: | .* ", row[first])
    return bool(is_prose) and not _is_value(table, first, row[first])


def _is_totals(table: Table, row: dict[str, str]) -> bool:
    """Tell whether the last row is labelled as a total, and holds the sum of some column."""
    labels = [name for name in row if re.fullmatch("(totals?|grand total|sum):?", fold(row[name]))]
    if len(table.frame) > 2 and not all(_is_value(table, name, row[name]) for name in labels):
        for column, changes in product(table.frame.to_numpy().T, TO_PYTHON.values()):
            bare = [UNIT.sub("", c).translate(changes) if isinstance(c, str) else c for c in column]
            *above, total = pd.to_numeric(list(map(str, bare)), errors="coerce")
            if total and np.isclose(np.nansum(above), total, rtol=1e-3, atol=0):
                return True
    return False


def _is_description(table: Table, row: dict[str, str]) -> bool:
    """Tell whether the first row holds units, questions, or the marks of a survey program."""
    if any(str(cell).startswith('{"ImportId"') for cell in table.frame.head(2).values.flat):
        return True  # Qualtrics writes these codes under its questions
    if any(is_number(text) or AMOUNT.fullmatch(text) for text in row.values()):
        return False
    row = {name: text for name, text in row.items() if text != "-" or len(set(row.values())) == 1}
    words = [text for name, text in row.items() if not _is_value(table, name, text)]
    if "Response" in words or "Open-Ended Response" in words:
        return True  # SurveyMonkey, whose other cells in this row are possible answers
    # The second row may be a description too, so it counts only if nothing else does.
    below = (table.cells(name, table.frame.index[1:100]) for name in row)
    numeric = sum(all(map(is_number, c.tolist()[1:] or c)) for c in below if len(c))
    if not numeric or len(words) < len(row):
        return 1 < len(row) == sum(text.endswith("?") for text in words)
    return numeric > 1 or len(row) == 1 or 2 * sum(" " in text for text in words) > len(row)


def complete_rows(table: Table, columns: dict[str, pd.Series], needed: set, fate: str) -> pd.Index:
    """Return the index of the rows that the needed columns cover, and report every gap."""
    lines, keep, gaps = table.frame.index, np.ones(len(table.frame), dtype=bool), []
    for name, values in columns.items():
        if len(values) < len(lines) and (lost := keep & ~lines.isin(values.index)).any():
            gaps.append(f"{name!r} ({listing(table.frame[name][lost].unique(), 3)})")
            keep = keep & ~lost if name in needed else keep
    found = f"a missing value in {', '.join(gaps[:20])}. If it is a category, use categorical=."
    found += "" if table.options["keep_incomplete"] else " To keep gaps, use keep_incomplete=True."
    if not keep.any():
        raise ValueError(f"Every row of {table.file} has {found}")
    if not keep.all():
        count, where = f"{np.sum(~keep):,} of {len(keep):,}", on_lines(lines[~keep], table.file)
        note(f"rows with a missing value {fate}: {count}, on {where}.")
    if gaps:
        note(f"there is {found}")
    return lines[keep]

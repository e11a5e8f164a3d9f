"""Choose the rows to use."""

import re
from itertools import product

import numpy as np
import pandas as pd

from lsq_helpers.tables.numbers import TO_PYTHON, UNIT, is_number, possible_marks, shapes
from lsq_helpers.tables.table import MISSING, Table
from lsq_helpers.tables.text import as_text, fold, listing, note, on_lines


def cases(table: Table) -> Table:
    """Leave out rows of units or questions at the top, and of footnotes or totals at the end."""
    last = [(-1, "a footnote", _ends_with_footnote), (-1, "a row of totals", _ends_with_totals)]
    enough = len(table.frame) > 2
    for row, kind, test in [*last, (0, "a row of units or questions", _starts_with_descriptions)]:
        while enough and len(lines := table.frame.index) > 1 and test(table):
            note(f"{on_lines(lines[[row]], table.file)} is {kind}, not a case.")
            table = table.only(lines.delete(row))
    return table


def _ends_with_footnote(table: Table) -> bool:
    first, *rest = map(as_text, table.frame.iloc[-1])
    is_prose = set(rest) == {""} and re.search(r"^[#*]|: | .* ", first)
    return bool(is_prose) and np.sum(table.frame.iloc[:, 0] == first) == 1


def _ends_with_totals(table: Table) -> bool:
    """Tell whether the last row is labelled as a total, and holds the sum of some column."""
    if any(re.fullmatch("(totals?|grand total|sum):?", fold(str(c))) for c in table.frame.iloc[-1]):
        for column, changes in product(table.frame.to_numpy().T, TO_PYTHON.values()):
            bare = [UNIT.sub("", c).translate(changes) if isinstance(c, str) else c for c in column]
            *above, total = pd.to_numeric(list(map(str, bare)), errors="coerce")
            if total and np.isclose(np.nansum(above), total, rtol=1e-3, atol=0):
                return True
    return False


def _starts_with_descriptions(table: Table) -> bool:
    """Tell whether the first row has only units above numbers, or questions that never recur."""
    texts = {n: as_text(c) for n, c in table.frame.iloc[0].items() if c not in ("", *MISSING)}
    for name, text in texts.items():
        if is_number(UNIT.sub("", text)) or text != "-" and np.sum(table.frame[name] == text) > 1:
            return False
    lines = table.frame.index[min(2, len(table.frame) - 1) : 100]  # two rows may be questions
    below = {name: table.cells(name, lines) for name in texts}
    numeric = {name for name, cells in below.items() if possible_marks(shapes(cells))}
    units = {name for name in numeric if re.fullmatch(r"[^\d\s]{1,12}\d?[])]?", texts[name])}
    if units and all(name in units or text == "-" for name, text in texts.items()):
        return True
    asked = sum(text.endswith(("?", '"}', "Response")) for text in texts.values())
    return 2 * asked > len(texts) or any(" " in texts[name] for name in numeric)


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

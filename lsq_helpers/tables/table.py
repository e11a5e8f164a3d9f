"""Where the second stage starts: named columns of cells, from a file or from a DataFrame."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from openpyxl.cell.cell import ERROR_CODES

from lsq_helpers.tables.files import read_cells
from lsq_helpers.tables.text import listing, name_key, no_column, on_lines, plain, shapes, tidy

Data: TypeAlias = str | Path | pd.DataFrame
NOT_AVAILABLE = ["NA", "N/A", "n/a", "NaN", "nan", "#N/A", "?"]
MISSING = [*NOT_AVAILABLE, "NULL", r"\N", *ERROR_CODES]  # such as #DIV/0!
ALLOWED = {"decimal": (None, ".", ","), "header": (True, False), "keep_incomplete": (True, False)}


@dataclass
class Table:
    """Cells that are text, numbers or dates, with "" for an empty one, and how to read them."""

    file: str
    frame: pd.DataFrame
    separator: str
    options: dict[str, Any]  # those of read_table, and what else new rows inherit
    categorical: set[str]
    marks: set[str]  # the decimal marks that it proves, or else those of the first table

    def only(self, lines: pd.Index) -> Self:
        """Return the table with only some of its rows."""
        return self if len(lines) == len(self.frame) else replace(self, frame=self.frame.loc[lines])

    def cells(self, name: str, lines: pd.Index | None = None) -> pd.Series:
        """Return a column's cells that are not missing. -999 may also be written -999.0."""
        if (missing := self.options["missing"]) is None:
            missing = [] if name in self.categorical else MISSING
        codes = [float(text) for text in missing if re.fullmatch(r"-?\d+(\.\d+)?", text)]
        padded = [f"{code:.{n}f}" for code in codes for n in range(10) if round(code, n) == code]
        marks = self.options["decimal"] or self.marks or "."
        absent = {"", *missing, *codes, *(text.replace(".", m) for text in padded for m in marks)}
        # A new Series, because pandas slows down while thousands of views of one frame exist.
        column = pd.Series(self.frame[name].values, self.frame.index, object, name, copy=False)
        column = column if lines is None or len(lines) == len(column) else column.loc[lines]
        may_have_gaps = codes or shapes(list(absent)) & self.forms[name]
        return column[~column.isin(absent)] if may_have_gaps else column

    @cached_property
    def forms(self) -> dict[str, set[str]]:
        """The shapes in each whole column. Most questions about a column need only these."""
        return dict(zip(self.frame, map(shapes, self.frame.to_numpy().T)))

    def quote(self, cells: pd.Series) -> str:
        """Say where the first of these cells is and what it holds, to start a message."""
        place, value = on_lines(cells.index[:1], self.file), listing(cells.head(1))
        return f"Column {cells.name!r}, {place}, holds {value}"

    def find(self, name: str) -> str:
        """Return the table's own spelling of a name. If the names are numbers, -1 is the last."""
        found = [name] if name in self.frame else list(self._by_key.get(name_key(name), []))
        if len(found) > 1:
            raise ValueError(f"{name!r} could mean any of {listing(found)}. Spell it exactly.")
        if not found:
            raise no_column(self.file, name, self.frame)
        return found[0]

    @cached_property
    def _by_key(self) -> dict[str, Any]:
        names = self.frame.columns
        from_end = {str(-k): [name] for k, name in enumerate(names[::-1], 1) if name.isdigit()}
        return from_end | names.groupby(names.map(name_key))


def load(path: Data, wanted: list[str], options: dict[str, Any]) -> Table:
    """Read a file whose header has the wanted names, or copy a DataFrame."""
    for name, allowed in ALLOWED.items():
        if repr(options[name]) not in map(repr, allowed):  # so that 0 does not pass for False
            raise ValueError(f"{name} must be one of {listing(allowed)}, not {options[name]!r}.")
    if isinstance(path, pd.DataFrame):
        cells = np.frompyfunc(plain, 1, 1)(path.astype(object).to_numpy())
        frame = pd.DataFrame(cells, None, path.columns if options["header"] else None, object)
        file, separator, frame.index.name = "the DataFrame", "", "row"
    elif hasattr(path, "shape"):
        raise TypeError("Give a path or a pandas DataFrame. Convert any other table to pandas.")
    else:
        file, path = Path(path).name, Path(path).expanduser()
        frame, separator = read_cells(path, wanted if options["header"] else [], options)
    if frame.empty:
        raise ValueError(f"There are no rows of data in {file}.")
    if "last" in options and not options["header"]:
        frame = _number_as_before(frame, options)
    frame.columns = names = pd.Index([tidy(str(name)) for name in frame.columns])
    if len(twice := names[names.duplicated()]):
        raise ValueError(f"{file} names {twice[0]!r} twice. Rename one, or pass header=False.")
    typed = {name for name, kind in zip(names, getattr(path, "dtypes", ())) if kind == "category"}
    return Table(file, frame, separator, options, typed, marks=set())


def _number_as_before(frame: pd.DataFrame, options: dict[str, Any]) -> pd.DataFrame:
    """Give new rows with no header the first table's column numbers, even if they lack a target."""
    target, first, last = (int(options[key]) for key in ("target", "first", "last"))
    if frame.columns[0] >= first and frame.columns[-1] == last - 1:
        return frame.rename(columns=lambda k: k + (k >= target))
    filled = frame.columns[(frame != "").any()]
    if filled.min() < first or filled.max() > last or (filled.max() < last and target in filled):
        raise ValueError(f"New rows need the columns {first} to {last}, or all but the target.")
    return frame

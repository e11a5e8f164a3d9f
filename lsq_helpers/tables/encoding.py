"""Turn numbers and categories into the columns of X, in a way that can be repeated."""

import numpy as np
import pandas as pd

from lsq_helpers.tables.layout import check_cells
from lsq_helpers.tables.table import Table
from lsq_helpers.tables.text import as_text, fold, listing, note

#: For each source column, its categories in order, or None if it holds numbers.
Levels = dict[str, list[str] | None]


def _encoded_names(name: str, levels: list[str] | None) -> list[str]:
    return [name] if levels is None else [f"{name}={level}" for level in levels[1:]]


def choose_levels(table: Table, columns: dict, rows: pd.Index) -> tuple[Levels, dict[str, list]]:
    """Return each column's categories in the training rows, and those that only other rows have."""
    encoding, untrained = Levels(), {}
    for name, values in columns.items():
        if values.dtype != object:
            encoding[name] = None
        elif len(levels := sorted(sorted(values.reindex(rows).dropna().unique()), key=fold)) == 1:
            note(f"column {name!r} was left out: it is {levels[0]!r} in every row.")
        else:
            note(f"column {name!r} became 0/1 columns, with {levels[0]!r} as the baseline.")
            seen = {fold(as_text(cell)) for cell in table.cells(name).unique()}
            encoding[name], untrained[name] = levels, sorted(seen - set(map(fold, levels)))
    if not encoding:
        raise ValueError(f"{table.file} has no usable feature. Name some in features=[...].")
    return encoding, untrained


def encode(columns: dict[str, pd.Series], encoding: Levels, rows: pd.Index) -> pd.DataFrame:
    """Return rows of numbers, with an indicator for each category but the first. Gaps are NaN."""
    names = pd.Index([new for item in encoding.items() for new in _encoded_names(*item)])
    if names.has_duplicates:
        raise ValueError(f"Two features are called {names[names.duplicated()][0]!r}. Rename one.")
    check_cells(len(rows), len(names))
    arrays = []
    for name, levels in encoding.items():
        values = columns[name].reindex(rows).to_numpy(copy=True)
        ones = np.where(gaps, np.nan, 1) if (gaps := pd.isna(values)).any() else np.int64(1)
        arrays += [values] if levels is None else [ones * (values == v) for v in levels[1:]]
    return pd.DataFrame(dict(zip(names, arrays)), copy=False)


def levels_of(like: pd.DataFrame) -> Levels:
    """Return the part of the recorded encoding that the columns of ``like`` need."""
    recorded = like.attrs.get("encoding", {}) if isinstance(like, pd.DataFrame) else {}
    source = {new: item[0] for item in recorded.items() for new in _encoded_names(*item)}
    if not source or like.columns.empty or not set(like.columns) <= set(source):
        raise ValueError("like must be the X that read_table returned, with no columns added.")
    return {source[new]: recorded[source[new]] for new in like.columns}


def known_categories(table: Table, name: str, levels: list[str], untrained: list[str]) -> pd.Series:
    """Return a column in its training spelling, less the categories that have no weight."""
    cells, key = table.cells(name), str if name in table.categorical else fold
    known = {key(level): level for level in levels}
    values = cells.map({cell: known.get(key(as_text(cell))) for cell in cells.unique()})
    unknown = cells[values.isna()]
    unseen = unknown[[fold(as_text(cell)) not in untrained for cell in unknown]]
    if not table.options["keep_incomplete"] and (len(unseen) or values.isna().all()):
        raise ValueError(
            f"{table.quote(unseen if len(unseen) else cells)}, a category that the training rows "
            f"lack. They have {listing(levels)}. Correct it, or train with keep_incomplete=True."
        )
    if len(unknown):
        note(f"{listing(unknown.unique())} in {name!r} counts as missing: no training row has it.")
    return values.dropna()

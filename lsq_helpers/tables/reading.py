"""Make features and labels from a table, and the same features from a second one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.tables import numbers
from lsq_helpers.tables.columns import Unusable, read_feature, read_labels
from lsq_helpers.tables.encoding import choose_levels, encode, known_categories, levels_of
from lsq_helpers.tables.rows import cases, complete_rows
from lsq_helpers.tables.table import NOT_AVAILABLE, Data, Table, load
from lsq_helpers.tables.text import fold, listing, note

#: What new rows inherit, for an X that was made before X recorded it.
DEFAULTS: dict[str, Any] = dict(decimal=None, header=True, encoding=None, keep_incomplete=False)
DEFAULTS |= dict(missing=None, categorical=[], exclude=[], marks=[], thousands=False, units={})
#: Numbers that must stay text: +44, 007, nineteen digits; and if unused, 2310009E13 and 1.10.
CODE, UNUSED_CODE = re.compile(r"\+|0\d|-?\d{19}"), re.compile(r"\d+[eE]\d|.*[.,]\d+0$")


def read_table(
    path: Data,
    target: str | int,
    features: Iterable[str | int] | None = None,
    *,
    decimal: str | None = None,
    header: bool = True,
    encoding: str | None = None,
    missing: Iterable[str | float] | None = None,
    categorical: Iterable[str | int] = (),
    exclude: Iterable[str | int] = (),
    keep_incomplete: bool = False,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV, TSV, text or xlsx file, or a DataFrame, as numbers ``X`` and labels ``y``.

    A text column becomes a 0/1 column ``column=value`` for each value but the first. Each guess
    is printed on a line that starts "Note: ". An ambiguous table raises a ``ValueError``.

    Parameters
    ----------
    target, features : name, and list of names
        The column of classes, and those to use: by default, all that look like features.
    decimal, encoding : str
        The decimal mark, "." or ",", and the file's encoding, such as "cp1251".
    header, keep_incomplete : bool
        With no header, columns are numbered from 0, and -1 is the last. Kept gaps are NaN in ``X``.
    missing : list
        What stands for a missing value, beside an empty cell. It replaces the usual list.
    categorical, exclude : list of names
        Columns whose values are categories, exactly as written, and columns to leave out.
    """
    markers = None if missing is None else _texts(missing)
    options = DEFAULTS | dict(decimal=decimal, header=header, encoding=encoding, units={})
    options |= dict(keep_incomplete=keep_incomplete, missing=markers)
    table = cases(load(path, [str(target)], options))
    if not header:  # a separator at the end of every row makes no column
        table.frame = table.frame.loc[:, : (table.frame != "").any()[::-1].idxmax()]
    target = table.find(str(target))
    table.categorical = table.categorical - {target} | set(map(table.find, _texts(categorical)))
    excluded = set(map(table.find, _texts(exclude)))
    table.marks = numbers.proven_marks(table, table.categorical | excluded)
    asked = table.frame.columns.drop(target) if features is None else _texts(features)
    names = [name for name in dict.fromkeys(map(table.find, asked)) if name not in excluded]
    if target in [*names, *excluded]:
        raise ValueError(f"{target!r} is the target. Take it out of features and exclude.")

    y, columns = read_labels(table, target), {}
    numeric_names = sum(map(numbers.is_number, table.frame)) > table.frame.shape[1] / 2
    if header and not isinstance(path, pd.DataFrame) and (numeric_names or target in y.unique()):
        note(f"the header of {table.file} looks like data. If it is data, pass header=False.")
    for name in names:
        try:
            columns[name] = read_feature(table, name, y.index, chosen=features is not None)
        except Unusable as reason:
            if features is not None:
                advice = "Take it out of features, or name it in categorical=[...]."
                raise ValueError(f"{name!r} cannot be a feature: {reason}. {advice}") from None
            note(f"column {name!r} was left out: {reason}. features= or categorical= can keep it.")
    needed = {target} if keep_incomplete else {target, *columns}
    rows = complete_rows(table, {target: y} | columns, needed, "were left out")
    if y[rows].nunique() == 1 and len(written := set(table.frame[target]) - {""}) > 1:
        advice = f"To keep the others, pass categorical={[target]} or keep_incomplete=True."
        raise ValueError(f"One class is left of {listing(sorted(written, key=str))}. {advice}")

    levels, untrained = choose_levels(table, columns, rows)
    X = encode(columns, levels, rows)
    options |= dict(categorical=sorted(table.categorical), marks=sorted(decimal or table.marks))
    options |= dict(exclude=sorted(excluded), separator=table.separator)
    options |= dict(target=target, last=table.frame.columns[-1])
    X.attrs = {"encoding": levels, "untrained": untrained, "options": options}
    return X, y[rows].reset_index(drop=True)


def read_new_rows(
    path: Data, like: pd.DataFrame, *, decimal: str | None = None, encoding: str | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Read a second table, which needs no target, and encode it as `read_table` did the first.

    ``like`` is the first table's ``X``, or a part of it, and brings all its options. The result is
    the whole table, and the encoded rows that can be predicted, with their index in that table.
    """
    levels = levels_of(like)
    first, untrained = DEFAULTS | like.attrs.get("options", {}), like.attrs["untrained"]
    options = first | {"decimal": decimal, "encoding": encoding or first["encoding"]}
    options["trained"] = {fold(level) for known in levels.values() for level in known or ()}
    table = cases(whole := load(path, list(levels), options))
    own = {name: table.find(name) for name in levels}
    if len(set(own.values())) < len(own):
        raise ValueError(f"{table.file} needs a column for each of {listing(own, 100)}.")
    table.categorical = {own.get(name, name) for name in first["categorical"]}
    table.marks = numbers.proven_marks(table, table.categorical | set(first["exclude"]))
    # A file with another separator may come from another program, with another decimal mark.
    alike = table.separator == first.get("separator") or table.frame.shape[1] == 1
    if len(first["marks"]) == 1 and (alike or first["decimal"] or first["thousands"]):
        table.marks = table.marks or set(first["marks"])

    present = {name: table.cells(name) for name in own.values()}
    needed = set() if options["keep_incomplete"] else set(present)
    table = table.only(complete_rows(table, present, needed, "get no prediction"))
    columns = {}
    for name, known in levels.items():
        if known is None:
            columns[name] = numbers.parse_in_unit(table, own[name], first["units"].get(name, ""))
        else:
            columns[name] = known_categories(table, own[name], known, untrained[name])
            table = table.only(columns[name].index) if needed else table
    X_new = encode(columns, levels, table.frame.index)[like.columns]
    X_new = X_new.astype({name: float for name, kind in like.dtypes.items() if kind == "float64"})
    if isinstance(path, pd.DataFrame):
        rows = path.copy() if path.index.is_unique else path.reset_index(allow_duplicates=True)
    else:
        used = {own[name] for name in levels if levels[name] is None}
        written = {n: _as_written(table, cells, n in used) for n, cells in whole.frame.items()}
        rows = pd.DataFrame(written).reset_index(drop=True)
    return rows, X_new.set_axis(rows.index[whole.frame.index.isin(table.frame.index)])


def _texts(values: Any) -> list[str]:
    """Return names or values as a list of text. One alone counts as a list of one."""
    values = values if pd.api.types.is_list_like(values) else [values]
    return [str(value) for value in values if value is not None]


def _as_written(table: Table, column: pd.Series, used: bool) -> pd.Series:
    """Return a whole column: as numbers if that loses nothing (007 would), or else as it is."""
    cells = column[~column.isin(["", *NOT_AVAILABLE])]
    forms = numbers.shapes(cells.values)
    is_code = column.name in table.categorical or any(map(CODE.match, forms))
    if numbers.possible_marks(forms) and not is_code:
        with suppress(ValueError):
            values = numbers.parse(table, cells, forms, quiet=True)
            if values.dtype == np.int64 and len(values) < len(column):
                values = values.astype("Int64")
            if used or values.dtype != float or not any(map(UNUSED_CODE.match, forms)):
                return values.reindex(column.index)
    return column.where(column != "")

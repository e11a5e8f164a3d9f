"""Choose a table's rows, make features and labels, and make the same features from a second."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.tables import columns, numbers
from lsq_helpers.tables.numbers import TO_PYTHON, UNIT, is_number
from lsq_helpers.tables.table import MISSING, NOT_AVAILABLE, Data, Table, load
from lsq_helpers.tables.text import as_text, fold, listing, note, on_lines, shapes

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
    options: dict[str, Any] = DEFAULTS | dict(decimal=decimal, header=header, encoding=encoding)
    options |= dict(keep_incomplete=keep_incomplete, missing=markers, units={})
    table = _cases(load(path, [str(target)], options))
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

    y, values = columns.read_labels(table, target), {}
    numeric_names = sum(map(is_number, table.frame)) > table.frame.shape[1] / 2
    if header and not isinstance(path, pd.DataFrame) and (numeric_names or target in y.unique()):
        note(f"the header of {table.file} looks like data. If it is data, pass header=False.")
    for name in names:
        try:
            values[name] = columns.read_feature(table, name, y.index, chosen=features is not None)
        except columns.Unusable as reason:
            if features is not None:
                advice = "Take it out of features, or name it in categorical=[...]."
                raise ValueError(f"{name!r} cannot be a feature: {reason}. {advice}") from None
            note(f"column {name!r} was left out: {reason}. To use it, list it in features=[...].")
    needed = {target} if keep_incomplete else {target, *values}
    rows = _complete_rows(table, {target: y} | values, needed, "were left out")
    if y[rows].nunique() == 1 and len(written := set(table.frame[target]) - {""}) > 1:
        advice = f"To keep the others, pass categorical={[target]} or keep_incomplete=True."
        raise ValueError(f"One class is left of {listing(sorted(written, key=str))}. {advice}")

    levels, untrained = columns.choose_levels(table, values, rows)
    X = columns.encode(values, levels, rows)
    options |= dict(categorical=sorted(table.categorical), marks=sorted(decimal or table.marks))
    options |= dict(exclude=sorted(excluded), separator=table.separator)
    options |= dict(target=target, first=table.frame.columns[0], last=table.frame.columns[-1])
    X.attrs = {"encoding": levels, "untrained": untrained, "options": options}
    return X, y[rows].reset_index(drop=True)


def read_new_rows(
    path: Data, like: pd.DataFrame, *, decimal: str | None = None, encoding: str | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Read a second table, which needs no target, and encode it as `read_table` did the first.

    ``like`` is the first table's ``X``, or a part of it, and brings all its options. The result is
    the whole table, and the encoded rows that can be predicted, with their index in that table.
    """
    levels = columns.levels_of(like)
    first, untrained = DEFAULTS | like.attrs.get("options", {}), like.attrs["untrained"]
    options = first | {"decimal": decimal, "encoding": encoding or first["encoding"]}
    options["trained"] = {fold(level) for known in levels.values() for level in known or ()}
    table = _cases(whole := load(path, list(levels), options))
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
    table = table.only(_complete_rows(table, present, needed, "get no prediction"))
    values = {}
    for name, known in levels.items():
        if known is None:
            values[name] = numbers.parse_in_unit(table, own[name], first["units"].get(name, ""))
        else:
            values[name] = columns.known_categories(table, own[name], known, untrained[name])
            table = table.only(values[name].index) if needed else table
    X_new = columns.encode(values, levels, table.frame.index)[like.columns]
    X_new = X_new.astype({name: float for name, kind in like.dtypes.items() if kind == "float64"})
    if isinstance(path, pd.DataFrame):
        rows = path.copy() if path.index.is_unique else path.reset_index(allow_duplicates=True)
    else:
        used = {own[name] for name in levels if levels[name] is None}
        rows = pd.DataFrame({n: _as_written(table, c, n in used) for n, c in whole.frame.items()})
    return rows, X_new.set_axis(rows.index[whole.frame.index.isin(table.frame.index)])


def _texts(values: Any) -> list[str]:
    """Return names or values as a list of text. One alone counts as a list of one."""
    values = values if pd.api.types.is_list_like(values) else [values]
    return [str(value) for value in values if value is not None]


def _as_written(table: Table, column: pd.Series, used: bool) -> pd.Series:
    """Return a whole column: as numbers if that loses nothing (007 would), or else as it is."""
    cells = column[~column.isin(["", *NOT_AVAILABLE])]
    forms = shapes(cells.values)
    is_code = column.name in table.categorical or any(map(CODE.match, forms))
    if numbers.possible_marks(forms) and not is_code:
        with suppress(ValueError):
            values = numbers.parse(table, cells, forms, quiet=True)
            if values.dtype == np.int64 and len(values) < len(column):
                values = values.astype("Int64")
            if used or values.dtype != float or not any(map(UNUSED_CODE.match, forms)):
                return values.reindex(column.index).reset_index(drop=True)
    return column.where(column != "").reset_index(drop=True)


def _cases(table: Table) -> Table:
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
    if any(is_number(text) or columns.AMOUNT.fullmatch(text) for text in row.values()):
        return False
    # The second row may be a description too, so it counts only if nothing else does.
    below = {name: table.cells(name, table.frame.index[1:100]).tolist() for name in row}
    numeric = [name for name, c in below.items() if c and all(map(is_number, c[1:] or c))]
    row = {name: text for name, text in row.items() if text != "-" or name in numeric}
    words = [text for name, text in row.items() if not _is_value(table, name, text)]
    if "Response" in words or "Open-Ended Response" in words:
        return True  # SurveyMonkey, whose other cells in this row are possible answers
    if not numeric or len(words) < len(row):
        return 1 < len(row) == sum(text.endswith("?") for text in words)
    return len(numeric) > 1 or len(row) == 1 or 2 * sum(" " in text for text in words) > len(row)


def _complete_rows(table: Table, present: dict[str, pd.Series], needed: set, fate: str) -> pd.Index:
    """Return the index of the rows that the needed columns cover, and report every gap."""
    lines, keep, gaps = table.frame.index, np.ones(len(table.frame), dtype=bool), defaultdict(list)
    for name, values in present.items():
        if len(values) < len(lines) and (lost := keep & ~lines.isin(values.index)).any():
            gaps[listing([c for c in table.frame[name][lost].unique() if c != ""], 3)].append(name)
            keep = keep & ~lost if name in needed else keep
    found = "; ".join(f"{listing(names)} ({cell or 'empty'})" for cell, names in gaps.items()) + "."
    found += " If that is a real category, name its column in categorical=[...]." * any(gaps)
    found += "" if table.options["keep_incomplete"] else " To keep gaps, use keep_incomplete=True."
    if not keep.any():
        raise ValueError(f"Every row of {table.file} has a missing value in {found}")
    if not keep.all():
        count, where = f"{np.sum(~keep):,} of {len(keep):,}", on_lines(lines[~keep], table.file)
        note(f"rows with a missing value {fate}: {count}, on {where}.")
    if gaps:
        note(f"there is a missing value in {found}")
    return lines[keep]

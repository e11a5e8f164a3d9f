"""Cells as text: how they are compared, and how notes and errors show them."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from datetime import date, time, timedelta
from typing import Any

import numpy as np
import pandas as pd


def plain(value: Any) -> Any:
    """Return a number or a date as it is, a missing value as "", and all else as text."""
    if isinstance(value, str):
        return value.strip()
    value = value.item() if isinstance(value, np.integer | np.floating) else value
    if pd.isna(value) is True:
        return ""
    keep = type(value) in (int, float) or isinstance(value, date | time | timedelta)
    return value if keep else str(value)


def as_text(cell: object) -> str:
    """Return a cell as a spreadsheet shows it: 3.0 as 3, and midnight as its date."""
    return cell if isinstance(cell, str) else re.sub(r"\.0$| 00:00:00$", "", str(cell))


def tidy(text: str) -> str:
    """Return text with single spaces, and with each accented letter as one character."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def fold(text: str) -> str:
    """Return what two spellings share when they differ in spaces, case or a final full stop."""
    return re.sub(r"(?<=\w)\.$", "", unicodedata.normalize("NFKC", tidy(text)).casefold())


def name_key(name: str) -> str:
    """Fold a column's name, so that ``Body Mass`` finds ``body_mass``."""
    return re.sub(r"(?<=\w)_(?=\w)", " ", fold(name))


def shapes(cells: np.ndarray | list) -> set[str]:
    """Return the different cells once digits 2 to 9 are made 1: a million numbers have a few."""
    if len(cells) > 2000:  # short pieces stay in the processor's cache, which is faster
        return set().union(*(shapes(cells[k : k + 2000]) for k in range(0, len(cells), 2000)))
    try:
        text = "\0".join(cells)
    except TypeError:  # there are true numbers, which have no decimal mark to be misread
        text = "\0".join({int: "1", float: "1e-1"}.get(type(cell)) or str(cell) for cell in cells)
    return set(text.translate(str.maketrans("23456789", "11111111")).split("\0"))


def note(text: str) -> None:
    """Tell the reader what was decided for them, in characters that their screen can show."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print("Note:", text.encode(encoding, "backslashreplace").decode(encoding))


def listing(values: Iterable[object], most: int = 10) -> str:
    """Return the first few values, quoted and cut to a readable length."""
    shown = [repr(f"{v[:57]}..." if isinstance(v, str) and len(v) > 60 else v) for v in values]
    rest = f" and {len(shown) - most:,} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + rest


def on_lines(lines: pd.Index, file: str) -> str:
    """Say where some rows are. The index is named "line" for a file, and "row" for a DataFrame."""
    return f"{lines.name}{'s' * (len(lines) > 1)} {listing(lines.tolist(), 5)} of {file}"


def no_column(file: str, name: str, names: Iterable[str]) -> ValueError:
    """Return the error for a name that a table lacks."""
    return ValueError(
        f"{file} has no column {name!r}. Its columns are {listing(filter(None, names), 100)}. If "
        "these are values, add a row of column names, or pass header=False and numbers from 0."
    )

"""Turn a text file or a workbook into numbered rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

import openpyxl
from charset_normalizer import from_bytes

from lsq_helpers.tables.text import listing, note, plain

MAX_BYTES = 1_000_000_000
#: A line number, counted from 1, and the cells that start on that line. At least one is filled.
Row = tuple[int, list[Any]]


@dataclass
class Source:
    """One way to see a file as rows: a sheet of a workbook, or text cut at one separator."""

    rows: Callable[[int], Iterator[Row]]  # strictly from line n, or leniently from the top if 0
    separator: str = ""
    quoted: bool = False  # the first two lines start with a quotation mark
    sheet: str = ""


def open_sources(path: Path, encoding: str | None) -> list[Source]:
    """Return every way in which the file might hold a table."""
    size = path.stat().st_size
    try:
        if zipped := is_zipfile(path):
            with ZipFile(path) as archive:
                size = sum(part.file_size for part in archive.infolist())
        if size <= MAX_BYTES:
            return _sheets(path) if zipped else _texts(path, encoding)
    except Exception as error:  # openpyxl passes on whatever its XML and zip readers raise
        raise ValueError(
            f"{path.name} is damaged, or is not an .xlsx workbook or text ({error}). Save it again "
            "as .xlsx without a password, or as 'CSV UTF-8'. Or name its encoding with encoding=."
        ) from error
    raise ValueError(f"{path.name} holds {size:,} bytes of data, and the limit is {MAX_BYTES:,}.")


def _texts(path: Path, encoding: str | None) -> list[Source]:
    data, usual = path.read_bytes(), ["utf_8", "utf_16", "cp1252"]
    if encoding is None:  # a table is not prose, so the smallest sample keeps language out of it
        match = from_bytes(data, 1, 1, cp_isolation=usual, preemptive_behaviour=False).best()
        encoding = match.encoding if match else "utf_8"
    data = data.decode(encoding).removeprefix("\ufeff").encode()
    if b"\0" in data or data.startswith(b"PK\x03\x04"):
        raise ValueError("it holds control characters")
    if not re.match("utf.?8", encoding, re.IGNORECASE):
        note(f"{path.name} was read as {encoding}. If its letters look wrong, pass encoding=.")
    quoted = bool(re.match(rb'"[^\n]*\n"', data))
    return [Source(partial(_text_rows, data, s), s, quoted) for s in ",;\t| "]


def _text_rows(data: bytes, separator: str, start: int) -> Iterator[Row]:
    if separator != " ":  # the csv module allows spaces before a quoted cell, but not after it
        data = re.sub(rf'" +(?=[{separator}\r\n]|\Z)'.encode(), b'"', data)
    line = first = max(start, 1)
    lines: Iterator[str] = islice(io.TextIOWrapper(io.BytesIO(data), "utf-8"), first - 1, None)
    if separator == " ":
        lines = (" ".join(text.split()) + "\n" for text in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=start > 0)
    joined = []
    try:
        for cells in reader:
            last = first + reader.line_num - 1
            # A cell of several lines, with enough separators for a row, may have swallowed rows.
            if start and last > line and "".join(cells).count(separator) >= len(cells) - 1:
                joined.append(f"{line} to {last}")
            if any(cells := list(map(str.strip, cells))):
                yield line, cells
            line = last + 1
    except csv.Error as error:
        if start:
            raise ValueError(f"Line {line} has a quotation mark out of place ({error}).") from None
    if joined:
        note(f"quotation marks make one row of lines {listing(joined)}. Delete any stray ones.")


def _sheets(path: Path) -> list[Source]:
    book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    return [Source(partial(_sheet_rows, sheet), sheet=sheet.title) for sheet in visible]


def _sheet_rows(sheet: Any, start: int) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs record too small a size, which would hide rows
    try:
        for line, values in enumerate(sheet.values, 1):
            cells = {k: c for k, v in enumerate(values) if v is not None and (c := plain(v)) != ""}
            if cells and line >= start:
                yield line, [cells.get(k, "") for k in range(max(cells) + 1)]
    except Exception as error:
        raise ValueError(f"Sheet {sheet.title!r} is damaged. Save the workbook again.") from error

"""The first stage: find the table in a text file or a workbook, and return its cells."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from statistics import mode
from typing import Any
from zipfile import ZipFile, is_zipfile

import numpy as np
import openpyxl
import pandas as pd
from charset_normalizer import from_bytes

from lsq_helpers.tables.text import as_text, listing, name_key, no_column, note, on_lines, plain

MAX_BYTES = 1_000_000_000
MAX_CELLS = 250_000_000
HEADER_ROWS = 100  # the header is looked for among this many rows, not counting empty ones
DIGITS = re.compile(r"[-+]?\d[\d.,]*")
TWO_NUMBERS = r"(?!-?\d{1,3}(\s\d{3})+$)[-\d.]+\s+[-\d.]+(\s.*)?"  # but 1 200 is one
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


def check_cells(rows: int, columns: int) -> None:
    """Refuse a table that has too many cells."""
    if rows * columns > MAX_CELLS:
        raise ValueError(f"{rows:,} rows of {columns:,} columns pass the limit of {MAX_CELLS:,}.")


def read_cells(path: Path, wanted: list[str], options: dict) -> tuple[pd.DataFrame, str]:
    """Return the cells, by line number, and the separator. With no wanted names, no header."""
    with warnings.catch_warnings(action="ignore"):  # about a workbook's styles, which we never read
        sources = open_sources(path, options["encoding"])
        if not wanted and options.get("last") == "1":  # one feature alone shows no separator
            sources = [s for s in sources if s.separator == options["separator"]] or sources
        source, start = _find_start(path.name, sources, wanted)
        if start > 1 or (source.sheet and len(sources) > 1):
            sheet = f", in sheet {source.sheet!r}" if source.sheet else ""
            note(f"the {'header' if wanted else 'start'} of {path.name} is on line {start}{sheet}.")
        frame = _sheet(source, start) if source.sheet else _text(path.name, source, start, wanted)
    if not wanted:
        return frame, source.separator
    header, body = frame.iloc[0], frame.iloc[1:]
    alike = body[body.iloc[:, 0] == header.iloc[0]]
    if len(repeated := alike.index[(alike == header).all(axis=1)]):
        note(f"a repeated header was skipped on {on_lines(repeated, path.name)}.")
    empty = [k for k, cell in header.items() if cell == "" and (body[k] == "").all()]
    names = {k: as_text(cell) or f"unnamed {k + 1}" for k, cell in header.items()}
    return body.drop(index=repeated, columns=empty).rename(columns=names), source.separator


def _extent(cells: list[str]) -> int:
    return max(k for k, cell in enumerate(cells, 1) if cell)


def _find_start(file: str, sources: list[Source], wanted: list[str]) -> tuple[Source, int]:
    keys, found = set(map(name_key, wanted)), []
    for source in sources:
        early = islice(source.rows(0), HEADER_ROWS + 10)
        if rows := [(line, list(map(as_text, cells))) for line, cells in early]:
            scored = _headers(source, rows, keys) if wanted else _first_rows(source, rows)
            found += [(score, source, row) for score, row in scored]
    if not found:
        raise ValueError(f"{file} is empty. It needs a row of column names, then rows of data.")
    _, source, best = max(found, key=lambda candidate: candidate[0])
    # Between spaces, a header that fits no row is also accepted here, and explained later.
    for line, cells in [best, *(row for _, s, row in found if s is source and s.separator == " ")]:
        if not wanted or keys.intersection(map(name_key, cells)):
            return source, line
    raise no_column(file, wanted[0], best[1])


def _headers(source: Source, rows: list[Row], keys: set[str]) -> Iterator[tuple[tuple, Row]]:
    """Score each early row as a header; the earlier parts of a score count most."""
    lengths, extents = [len(cells) for _, cells in rows], [_extent(cells) for _, cells in rows]
    spaces, fullest = source.separator == " ", 0
    for k, (line, cells) in enumerate(rows[:HEADER_ROWS]):
        filled = len(cells) - cells.count("")
        # Under a row as full as itself, a row with numbers or with repeated values is data.
        if filled <= fullest and (
            any(map(DIGITS.fullmatch, cells))
            or any(a and a == b for _, later in rows[k + 1 :] for a, b in zip(cells, later))
        ):
            continue
        fits = bool(source.sheet) or (
            extents[k] <= mode(lengths[k + 1 :] or lengths[k:])
            and lengths[k] >= mode(extents[k + 1 :] or extents[k:])
        )
        fullest, wide = max(fullest, filled if fits else 0), filled > 1
        # Any sentence splits at spaces, so there a name counts only above rows of the same width.
        hits = len(keys.intersection(map(name_key, cells))) if fits or not spaces else 0
        yield (hits, fits and wide, wide, fits, not spaces, filled, -k), (line, cells)


def _first_rows(source: Source, rows: list[Row]) -> Iterator[tuple[tuple, Row]]:
    """With no header, the right separator cuts the most rows cleanly into equally many cells."""
    width, spaces = mode(len(cells) for _, cells in reversed(rows)), source.separator == " "
    uncut = re.compile(r".*([;|]|,(?!\d+$)).*" if spaces else TWO_NUMBERS)
    clean = sum(len(cells) == width and not any(map(uncut.fullmatch, cells)) for _, cells in rows)
    for line, cells in rows:
        is_title = _extent(cells) == 1 and not DIGITS.fullmatch(cells[0])
        is_data = not is_title and (len(cells) == width or not spaces)
        yield (width > 1, clean, " ,|;\t".index(source.separator), is_data), (line, cells)


def _sheet(source: Source, start: int) -> pd.DataFrame:
    """Keep only the columns that hold something, so that one far cell costs little."""
    rows = {n: {k: c for k, c in enumerate(cells) if c != ""} for n, cells in source.rows(start)}
    check_cells(len(rows), len(used := sorted(set().union(*rows.values()))))
    cells = [[row.get(k, "") for k in used] for row in rows.values()]
    return pd.DataFrame(cells, pd.Index(rows, name="line"), used, dtype=object)


def _text(file: str, source: Source, start: int, wanted: list[str]) -> pd.DataFrame:
    """Give every row the width of the first, or say which row has too many or too few cells."""
    (_, first), *early = islice(rows := source.rows(start), HEADER_ROWS)
    width = _extent(first) if wanted else len(first)
    # R gives each row a name, with no cell in the header. A stray separator looks much the same.
    names = [cells[0] for _, cells in early if _extent(cells) == width + 1]
    counted = len(names) >= 5 and all(n == str(k + (names[0] != "0")) for k, n in enumerate(names))
    from_r = counted or source.quoted or source.separator == "\t"
    if wanted and from_r and 0 < len(set(names)) == len(early):
        note("the header is one cell short, so the first cell of each row is taken as its name.")
        first, width = ["", *first], width + 1
    flat, lines, odd = first[:width], [start], []
    for line, cells in islice(chain(early, rows), MAX_CELLS // width):
        if len(cells) != width:
            if any(cells[width:]) or (source.separator == " " and 1 < len(cells) < width):
                raise ValueError(
                    f"Line {line} of {file} has {_extent(cells)} cells ({listing(cells)}), but "
                    f"line {start} has {width}. Name every column, put quotation marks round a "
                    f"value that contains {source.separator!r}, and write NA for a missing one."
                )
            odd += [] if width < len(cells) <= len(first) else [line]
            cells = (cells + [""] * width)[:width]
        flat += cells
        lines.append(line)
    check_cells(len(lines), width)
    if 0 < len(odd) < len(lines) - 1:  # what every row does is the file's style, not a slip
        where = on_lines(pd.Index(odd, name="line"), file)
        note(f"check for shifted cells: there is an absent or extra separator on {where}.")
    grid = np.fromiter(flat, object, len(flat)).reshape(-1, width)
    return pd.DataFrame(grid, pd.Index(lines, name="line"), dtype=object, copy=False)

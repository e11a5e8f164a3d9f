"""Decide what a column holds, and turn it into columns of X in a way that can be repeated."""

import re
from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from lsq_helpers.tables.files import check_cells
from lsq_helpers.tables.numbers import is_number, parse, possible_marks, without_unit
from lsq_helpers.tables.table import Table
from lsq_helpers.tables.text import as_text, fold, listing, note, shapes, tidy

MAX_CATEGORIES = 100
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY, _TIME = r"\d\d?(?:st|nd|rd|th|\.)?", r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)?"
DATE = re.compile(
    rf"(?:[a-z]+,? )?(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){{1,2}}"
    rf"|\d{{4}}[-/]\d\d|\d\d?/\d{{4}}|{_DAY}[-/ ]?[^\W\d]{{3,9}}\.?,?[-/ ]?\d{{4}}"
    rf"|{_DAY}[-/ ]?{_MONTH}(?:[-/ ]?\d\d)?|{_MONTH}[- ](?:{_DAY},? )?\d{{1,4}})"
    rf"(?:(?:T|,? ){_TIME}.*)?|(?:\d+ days?,? )?{_TIME}",
    re.IGNORECASE,
)
#: A number with something attached: 12 kg, $5, 40%, (3.5), <0.1 or 7-, but not 1st or 2B.
AMOUNT = re.compile(r"[-+(<>~$€£¥ ]*\d[\d.,]*(?!st|nd|rd|th|[A-Z]$) ?(?:[^\d\s]{1,8}\d?)?")
FRACTION = re.compile(r"-?\d*[.,]0*[1-9]\d*")
#: Names, as lower-case words, that mark an identifier: always, if no value repeats, or perhaps.
ID_NAME = re.compile(r"(.* )?(id|uuid|identifier)|id .*")
COUNTER_NAME = re.compile(r"row ?(names?|number)?|index|no|nr|#|unnamed 0|(.* )?name")
CODE_NAME = re.compile(r".* (number|no|nr|code|key)|code|zip|(zip|post)code")
#: For each source column, its categories in order, or None if it holds numbers.
Levels = dict[str, list[str] | None]


class Unusable(Exception):
    """A column cannot sensibly be a feature. The message says why."""


def _categories(table: Table, cells: pd.Series) -> pd.Series:
    """Return cells as text, each in its commonest spelling (the shorter in a tie)."""
    if cells.name in table.categorical:
        return cells.map(as_text).astype(object)
    counts, spellings, best = Counter(cells.tolist()), defaultdict[str, Counter](Counter), {}
    for cell, count in counts.items():
        spellings[fold(as_text(cell))][tidy(as_text(cell))] += count
    for key, found in spellings.items():
        best[key] = max(found, key=lambda text: (found[text], -len(text.encode())))
        if len(found) > 1:
            option = f"categorical={[cells.name]}"
            note(f"{listing(found)} were all read as {best[key]!r}. If they differ, pass {option}.")
    return cells.map({cell: best[fold(as_text(cell))] for cell in counts}.get).astype(object)


def read_labels(table: Table, name: str) -> pd.Series:
    """Return the target as integers or as text; refuse measurements and identifiers."""
    if (cells := table.cells(name)).empty:
        raise ValueError(f"The target {name!r} is empty in every row of {table.file}.")
    distinct, count = cells.unique().tolist(), len(cells)
    if name in table.categorical or not possible_marks(forms := shapes(distinct)):
        measured = 2 * sum(bool(FRACTION.fullmatch(str(c))) for c in distinct) > len(distinct)
        if name in table.categorical or len(distinct) <= max(3 if measured else 20, count / 2):
            return _categories(table, cells).astype(str)
    else:
        values = parse(table, cells, forms)
        whole = values.dtype == np.int64 or ((values % 1 == 0) & (values.abs() < 2**53)).all()
        if values.nunique() <= (min(50, max(10, count / 3)) if whole else min(10, count / 2)):
            return values.astype(np.int64 if whole else str)  # scikit-learn refuses fractions
    raise ValueError(
        f"The target {name!r} looks continuous or like an identifier: {count:,} rows hold "
        f"{listing(distinct, 3)}. Choose one whose classes repeat, or pass categorical={[name]}."
    )


def read_feature(table: Table, name: str, rows: pd.Index, chosen: bool) -> pd.Series:
    """Return a column's numbers or text. A column ``chosen`` by name is used if it can be."""
    if (cells := table.cells(name, rows)).empty:
        raise Unusable("it is empty")
    if name in table.categorical:
        return _categories(table, cells)
    words = " ".join(re.findall(r"[^\W_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower()
    if not chosen and 2 * len(cells) < len(rows):
        raise Unusable("most of it is empty")
    if not chosen and (re.fullmatch(r"(unnamed \d+)?", name) or _is_identifier(words, cells)):
        raise Unusable("it looks like an identifier")
    forms = table.forms[name] if len(cells) == len(table.frame) else shapes(cells.values)
    if possible_marks(forms):
        values = parse(table, cells, forms)
        if not chosen and (values.to_numpy() % 1 == 0).all():
            _check_whole_numbers(table, words, values)
        return values
    if 2 * sum(bool(DATE.fullmatch(form)) for form in forms) > len(forms):
        raise Unusable("it holds dates or times")
    distinct = cells.unique().tolist()
    # A few amounts that repeat, such as doses of 5 mg and 10 mg, are categories.
    varied = len(distinct) > min(10, max(2, len(cells) / 2))
    bare, unit = without_unit(cells) if varied else (cells, "")
    if unit:
        note(f"column {name!r} was read as numbers, in the unit {unit!r}.")
        table.options["units"][name] = unit
    if unit or _meant_as_numbers(cells, distinct, varied):
        return parse(table, bare, shapes(bare.values))  # or name a cell that is not a number
    texts = list(map(as_text, distinct[: 100 * MAX_CATEGORIES]))
    count, prose = len(set(map(fold, texts))), "".join(texts).count(" ") >= 3 * len(texts)
    seldom_repeats = (count > max(20, len(cells) / 2)) or (count == len(cells) and count >= 10)
    if count > MAX_CATEGORIES or (not chosen and (seldom_repeats or prose and cells.is_unique)):
        raise Unusable(f"its {len(distinct):,} different values look like identifiers or free text")
    return _categories(table, cells)


def _is_identifier(words: str, cells: pd.Series) -> bool:
    named = bool(ID_NAME.fullmatch(words))
    if COUNTER_NAME.fullmatch(words) and cells.is_unique:
        numbers = pd.to_numeric(cells, errors="coerce").dropna()
        named = words not in ("index", "no") or numbers.is_monotonic_increasing
    return named and not any(FRACTION.fullmatch(str(cell)) for cell in cells)


def _check_whole_numbers(table: Table, words: str, values: pd.Series) -> None:
    """Refuse dates such as 20240131 and running numbers, and point out what may be a code."""
    numbers = values.to_numpy()
    low, high, month, day = numbers.min(), numbers.max(), numbers // 100 % 100, numbers % 100
    compact = np.all((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31))
    if (compact and 19e6 <= low <= high <= 21e6) or ("date" in words.split() and low > 10_000):
        raise Unusable("it holds dates")
    rising = len(numbers) >= 20 and np.all(numbers[1:] > numbers[:-1])
    starts = numbers - table.frame.index.get_indexer(values.index)
    if rising and np.ptp(starts) == 0 and starts[0] % 100 <= 1 and table.frame.shape[1] > 2:
        raise Unusable("it is a running number")  # from a start such as 0, 1 or 1001
    if rising or CODE_NAME.fullmatch(words) or 36_526 <= low <= high <= 47_483:  # 2000 to 2029
        doubt = f"column {values.name!r} could be a spreadsheet's dates, identifiers or codes"
        note(f"{doubt}. If so, name it in exclude=[...] or categorical=[...].")


def _meant_as_numbers(cells: pd.Series, distinct: list, varied: bool) -> bool:
    """Tell a spoilt column of numbers from a column of categories or codes."""
    others = [cell for cell in distinct if not is_number(cell)]
    words = sum(not AMOUNT.fullmatch(str(cell)) for cell in others)
    if len(others) < len(distinct):
        return words <= 20 and (2 * words <= len(distinct) or cells.isin(others).mean() <= 0.5)
    return words == 0 and varied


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

"""Measure the time and memory of the table readers beside pandas.read_csv, on Linux or macOS.

Run it as ``python tools/benchmark_tables.py [ROWSxCOLUMNS ...]``. Four times the rows, or four
times the columns, should take about four times as long.
"""

import argparse
import contextlib
import io
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.tables import read_new_rows, read_table


def write_table(path: Path, rows: int, columns: int) -> None:
    """Write columns of decimals, then two of integers, one of text, and the labels."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, columns - 4)).round(4)).add_prefix("x")
    table["count"] = rng.integers(0, 1000, rows)
    table["year"] = rng.integers(1990, 2030, rows)
    table["site"] = rng.choice(["north", "south", "east", "west"], rows)
    table["kind"] = rng.choice(["oak", "ash", "elm"], rows)
    table.to_csv(path, index=False)


def write_and_read(path: Path, columns: int) -> pd.DataFrame:
    """Return the X of a short table, for new rows to be like."""
    write_table(path, 50, columns)
    with contextlib.redirect_stdout(io.StringIO()):
        return read_table(path, "kind")[0]


def peak_megabytes() -> float:
    """Return the most memory that this process has held."""
    if sys.platform == "win32":
        sys.exit("This benchmark needs Linux or macOS, to measure memory.")
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def measure(reader: Callable[..., object], *arguments: object) -> tuple[float, float]:
    """Return the processor seconds that one reading takes, and what it adds to peak memory."""
    before, start = peak_megabytes(), time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        reader(*arguments)
    return time.process_time() - start, peak_megabytes() - before


def in_new_process(function: Callable[..., Any], *arguments: object) -> Any:
    """Call a function where no earlier call has raised the peak of memory."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> None:
    """Print a Markdown table with one line for each size."""
    parser = argparse.ArgumentParser(description=__doc__)
    usual = ["250000x10", "1000000x10", "100x2000", "100x8000"]
    parser.add_argument("sizes", nargs="*", default=usual)
    sizes = [tuple(map(int, size.split("x"))) for size in parser.parse_args().sizes]
    print("| Rows × columns | File | `read_table` | `read_new_rows` | `pandas.read_csv` |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows, columns in sizes:
            like = in_new_process(write_and_read, path, columns)
            in_new_process(write_table, path, rows, columns)
            cells = [f"{rows:,} × {columns:,}", f"{path.stat().st_size / 1e6:.0f} MB"]
            calls = [(read_table, path, "kind"), (read_new_rows, path, like), (pd.read_csv, path)]
            for call in calls:
                seconds, megabytes = min(in_new_process(measure, *call) for _ in range(3))
                cells.append(f"{seconds:.2f} s, {megabytes:.0f} MB")
            print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()

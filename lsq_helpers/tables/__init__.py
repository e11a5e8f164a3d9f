"""Read a table of your own, encode new rows in the same way, and save predictions.

``reading`` calls two stages. A file becomes a DataFrame of cells (``files``). Then a DataFrame
becomes X and y (``table``, ``numbers``, ``columns``).
"""

from lsq_helpers.tables.reading import read_new_rows, read_table
from lsq_helpers.tables.saving import save_table

__all__ = ["read_new_rows", "read_table", "save_table"]

"""A table of expression: a row per lncRNA and a column per tissue or sample."""

import numpy as np
import pandas as pd

from core.inputs.files import UserFile
from core.inputs.grid import read_grid
from core.inputs.table import as_table, is_row_numbers


def read_expression(file: UserFile) -> pd.DataFrame:
    """Indexed by the first column of names. A missing value counts as not detected."""
    table = as_table(file, read_grid(file))
    columns = list(table.cells)
    first = next((column for column in columns if not table.is_numeric(column)), columns[0])
    numbered = columns[0] if columns[0] == "column 1" and is_row_numbers(table.cells[columns[0]]) else None
    tissues = [column for column in columns if column not in (first, numbered) and table.is_numeric(column)]
    if not tissues:
        raise file.problem(
            "has no column of numbers. Give a name, then a value for each tissue", table.cells.index[0]
        )
    values = np.column_stack([table.numbers(column) for column in tissues])
    for line in table.cells.index[np.isinf(values).any(axis=1)][:1]:
        raise file.problem("has an infinite value. Correct it", line)
    rows = pd.DataFrame(values, table.cells.index, tissues).dropna(how="all").fillna(0)
    names = table.cells[first][rows.index]
    distinct = ~rows.assign(**{first: names.str.upper()}).duplicated()
    rows, names = rows[distinct], names[distinct]
    for line in names.index[names.str.upper().duplicated()][:1]:
        raise file.problem(f"gives '{names[line][:60]}' a second, different row. Keep one", line)
    return rows.set_axis(names.tolist())

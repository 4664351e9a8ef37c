"""A table of lncRNA-protein pairs."""

import re

import pandas as pd

from core.inputs.files import UserFile
from core.inputs.grid import read_grid
from core.inputs.table import Table, as_table, is_missing, is_row_numbers


def read_pairs(file: UserFile) -> pd.DataFrame:
    """Distinct rows of `lncrna` and `protein`. Names that differ only in case are one name."""
    table = as_table(file, read_grid(file))
    lncrna, protein = _columns(table)
    pairs = table.cells[[lncrna, protein]].set_axis(["lncrna", "protein"], axis=1)
    if not table.has_header and _is_unlike_the_rest(pairs):
        pairs = pairs.iloc[1:]
    blank = pairs.apply(is_missing)
    # A last line of words alone is a footnote.
    blank.iloc[-1, 0] |= blank.iloc[-1, 1] and " " in pairs.iloc[-1, 0]
    for line in pairs.index[blank.sum(axis=1) == 1][:1]:
        raise file.problem("has a lncRNA or a protein without the other. Complete or remove it", line)
    pairs = pairs[~blank.any(axis=1)].apply(lambda names: names.groupby(names.str.upper()).transform("first"))
    if pairs.empty:
        raise file.problem("has no pair. Give a lncRNA and a protein on each line")
    return pairs.drop_duplicates().reset_index(drop=True)


def _columns(table: Table) -> tuple[str, str]:
    columns = list(table.cells)
    if len(columns) > 2 and is_row_numbers(table.cells[columns[0]]):
        columns = columns[1:]
    proteins = [column for column in columns if re.search(r"(?i)protein|rbp", column)]
    lncrnas = [
        column
        for column in columns
        if re.search(r"(?i)lnc|rna|transcript", column) and column not in proteins
    ]
    words = columns if len(columns) == 2 else [column for column in columns if not table.is_numeric(column)]
    if not (lncrnas and proteins) and len(words) != 2:
        count = "one column" if len(words) == 1 else f"{len(words)} columns"
        raise table.file.problem(
            f"has {count} of names. Give two, or head them lncrna and protein", table.cells.index[0]
        )
    if lncrnas and proteins:
        chosen = lncrnas[0], proteins[0]
    else:
        chosen = (words[1], words[0]) if words[0] in proteins or words[1] in lncrnas else (words[0], words[1])
    for column in set(columns) - set(chosen):
        if set(table.cells[column]) == {"0", "1"}:
            raise table.file.problem(f"marks its rows 0 or 1 under {column}. Keep only the pairs that bind")
    return chosen


def _is_unlike_the_rest(pairs: pd.DataFrame) -> bool:
    """A header in words of its own: in lower case and without digits, above names that are not so."""
    plain = pairs.apply(lambda names: names.str.fullmatch(r"\D*[a-z]\D*"))
    unnamed = pairs.iloc[0].tolist() == ["0", "1"] and not pairs.iloc[1:].stack().str.isdigit().any()
    return len(pairs) > 3 and (unnamed or bool(plain.iloc[0].all() and not plain.iloc[1:].all(axis=1).any()))

"""An upstream file's text, and the one reader of upstream tables."""

import gzip
import io
from itertools import takewhile
from pathlib import Path

import pandas as pd

from core.errors import SourceError
from core.sources.recipe import Source


def read_text(path: Path) -> io.StringIO:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return io.StringIO(content.decode("utf-8-sig"))


def read_table(path: Path, source: Source) -> pd.DataFrame:
    """The rows that pass the source's filter, as text, with the file's own column names."""
    text = read_text(path)
    comments = sum(1 for _ in takewhile(lambda line: line.lstrip().startswith("#"), text))
    text.seek(0)
    table = pd.read_csv(
        text, sep=source.separator, skiprows=comments, dtype=str, keep_default_na=False
    )
    wanted = [name for role in source.columns for name in column_names(source, role)]
    for name in [*wanted, *source.where]:
        if name not in table:
            raise SourceError(f"it has no column '{name}', only {', '.join(table.columns)}")
    for name, values in source.where.items():
        table = table[table[name].isin(values)]
    return table.replace(source.missing, "").reset_index(drop=True)


def column_names(source: Source, role: str) -> list[str]:
    """The columns that a recipe gives for a role, in the order in which to try them."""
    if role not in source.columns:
        raise SourceError(f"the recipe's `columns` must say which column is the {role}")
    names = source.columns[role]
    return [names] if isinstance(names, str) else names


def column(table: pd.DataFrame, source: Source, role: str, default: str | None = None) -> pd.Series:
    """The column that has a role. With a `default`, the recipe need not name one."""
    if default is not None and role not in source.columns:
        return pd.Series(default, table.index, dtype="str")
    return table[column_names(source, role)[0]]


def whole_numbers(values: pd.Series) -> pd.Series:
    """The first whole number in each cell, if any."""
    codes, distinct = pd.factorize(values)
    numbers = pd.to_numeric(distinct.str.extract(r"(\d+)")[0]).astype("Int64")
    return numbers.take(codes).set_axis(values.index)

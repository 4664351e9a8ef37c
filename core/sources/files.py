"""An upstream file's text, and the one reader of upstream tables."""

import csv
import gzip
import io
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, TextIO

import pandas as pd

from core.errors import SourceError
from core.inputs.files import UserFile
from core.inputs.grid import read_grid
from core.sources.recipe import Source

_ROWS_AT_ONCE = 200_000
_HEADER_WITHIN = 100


@contextmanager
def open_text(path: Path, member: str = "", separator: str = "\t") -> Iterator[TextIO]:
    """A stream, since some files unpack to gigabytes. Packing goes by content: a `.gz` may be a ZIP."""
    with ExitStack() as stack:
        binary: Any = stack.enter_context(path.open("rb"))
        start = binary.peek(4)
        if start.startswith(b"PK"):
            archive = stack.enter_context(zipfile.ZipFile(binary))
            if "xl/workbook.xml" in archive.namelist():
                rows = read_grid(UserFile(path.name, path.read_bytes())).values()
                text = io.StringIO()
                csv.writer(text, delimiter=separator).writerows(
                    [" ".join(cell.split()) for cell in row] for row in rows
                )
                yield io.StringIO(text.getvalue())
                return
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
            binary = archive.open(_pick(sizes, member))
        elif ".tar" in path.suffixes:
            tar = stack.enter_context(tarfile.open(fileobj=binary))
            binary = tar.extractfile(
                _pick({entry.name: entry.size for entry in tar if entry.isfile()}, member)
            )
        elif start.startswith(b"\x1f\x8b"):
            binary = gzip.GzipFile(fileobj=binary)
        # Several databases have stray bytes in their descriptions, and none in their names.
        yield stack.enter_context(io.TextIOWrapper(binary, "utf-8-sig", errors="replace"))


def _pick(sizes: dict[str, int], member: str) -> str:
    """The named file of an archive, or else its largest."""
    names = [name for name in sizes if member in ("", PurePosixPath(name).name)]
    if not names:
        raise SourceError(f"the archive does not hold {member or 'any file'}")
    return max(names, key=sizes.__getitem__)


def read_table(path: Path, source: Source, *, whole: bool = False) -> pd.DataFrame:
    """The rows that pass the source's filters, as text: the recipe's columns, or the `whole` table."""
    quoting: Any = csv.QUOTE_NONE if source.separator == "\t" else csv.QUOTE_MINIMAL
    with open_text(path, source.member, source.separator) as text:
        top = list(csv.reader(islice(text, _HEADER_WITHIN), delimiter=source.separator, quoting=quoting))
    above, names = _header(top, source)
    wanted = {name for names in _needs(source) for name in names}
    with open_text(path, source.member, source.separator) as text:
        chunks = pd.read_csv(
            text,
            sep=source.separator,
            quoting=quoting,
            skiprows=above,
            names=names,
            usecols=[name for name in names if whole or name in wanted],
            index_col=False,
            dtype=str,
            keep_default_na=False,
            chunksize=_ROWS_AT_ONCE,
        )
        return pd.concat([_filtered(chunk, source) for chunk in chunks], ignore_index=True)


def _needs(source: Source) -> list[list[str]]:
    """For each column that the recipe uses, the names that it may have."""
    roles = [[names] if isinstance(names, str) else names for names in source.columns.values()]
    return roles + [[name] for name in (*source.where, *source.unless)]


def _header(top: list[list[str]], source: Source) -> tuple[int, list[str]]:
    """How many lines stand above the data, and the columns' names, spelt as the recipe spells them."""
    if source.header:
        return next(
            (n for n, cells in enumerate(top) if cells and cells[0][:1] not in "#!"), 0
        ), source.header
    spelling = {name.lower(): name for names in _needs(source) for name in names}
    cleaned = ([cell.strip(' "#') for cell in cells] for cells in top)
    lines = [[spelling.get(cell.lower(), cell) for cell in cells] for cells in cleaned] or [[]]
    lacking = [[names[0] for names in _needs(source) if not set(names) & set(cells)] for cells in lines]
    best = min(range(len(lines)), key=lambda line: len(lacking[line]))
    if lacking[best]:
        raise SourceError(
            f"it has no column '{lacking[best][0]}' (its header reads: {', '.join(lines[best])[:300]})"
        )
    return best + 1, [
        name if name and name not in lines[best][:n] else f"column {n + 1}"
        for n, name in enumerate(lines[best])
    ]


def _filtered(rows: pd.DataFrame, source: Source) -> pd.DataFrame:
    rows = rows.fillna("").apply(lambda cells: cells.str.strip(' "'))
    for rule, keep in ((source.where, True), (source.unless, False)):
        for name, values in rule.items():
            rows = rows[rows[name].str.lower().isin([value.lower() for value in values]) == keep]
    return rows.mask(rows.isin(source.missing), "") if source.missing else rows


def columns(table: pd.DataFrame, source: Source, role: str) -> list[pd.Series]:
    """The columns that a recipe gives for a role, in the order in which to try them."""
    if role not in source.columns:
        raise SourceError(f"the recipe's `columns` must say which column is the {role}")
    names = source.columns[role]
    return [table[name] for name in ([names] if isinstance(names, str) else names) if name in table]


def column(table: pd.DataFrame, source: Source, role: str, default: str | None = None) -> pd.Series:
    """The column that has a role. With a `default`, the recipe need not name one."""
    if default is not None and role not in source.columns:
        return pd.Series(default, table.index, dtype="str")
    return columns(table, source, role)[0]


def split_lists(cells: pd.Series) -> pd.Series:
    """A row for each item of cells such as `a|b`, under the cell's index."""
    items = cells.str.replace(";", "|").str.split("|").explode().astype("str").str.strip()
    return items[items != ""]


def whole_numbers(values: pd.Series) -> pd.Series:
    """The first whole number in each cell that starts with one, or with a label such as `PUBMED:`."""
    codes, distinct = pd.factorize(values)
    digits = distinct.str.extract(r"^(?:[A-Za-z]+: ?)?(\d{1,9})(?:\.0)?(?:$|[;,| ])")[0]
    return pd.to_numeric(digits).astype("Int64").take(codes).set_axis(values.index)

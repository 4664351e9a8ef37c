"""A list of genes, or a DESeq2, edgeR or limma table."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.errors import InputError
from core.inputs.files import MOST_ROWS, UserFile
from core.inputs.grid import Grid, read_grid
from core.inputs.table import Table, as_table, is_header_word, is_missing, is_row_numbers

Recognise = Callable[[list[str]], np.ndarray]
"""Which of some names are genes."""

# In order of preference, with only the letters and digits of a header kept.
_P_VALUES = (
    r"padj\w*|padjust(ed)?|adj(usted)?p(val(ue)?)?|p(val(ue)?|s)adj(usted)?",
    r"fdr\w*|\w*qval(ue)?s?|q|svalue",
    r"p(val(ue)?)?s?",
)
_FOLD_CHANGES = (r"(avg|shrunken)?log2?(fc|foldchange|ratio)\w*|lfc|l2fc",)


@dataclass(frozen=True)
class Choices:
    """Which rows of a table are hits. A column that is None is guessed; one that is empty is not used."""

    id_column: str | None = None
    p_column: str | None = None
    p_cutoff: float = 0.05
    fold_column: str | None = None
    fold_cutoff: float = 0.0


@dataclass(frozen=True)
class GeneList:
    names: list[str]
    is_hit: np.ndarray
    is_tested: np.ndarray
    choices: Choices
    """As guessed or given."""
    columns: list[str]
    is_full_table: bool = False
    """Whether it holds the genes that did not pass too. A table of hits alone is no background."""

    def in_words(self) -> str:
        used = self.choices
        if not self.columns:
            return f"Read a list of {len(self.names):,} names."
        cuts = [f"{used.p_column} < {used.p_cutoff:g}"] if used.p_column else []
        if used.fold_cutoff:
            cuts.append(f"|{used.fold_column}| ≥ {used.fold_cutoff:g}")
        kept = f"{self.is_hit.sum():,} have {' and '.join(cuts)}" if cuts else "all count as hits"
        return f"Read {len(self.names):,} rows, with genes from “{used.id_column}”; {kept}."


def plain_list(names: list[str]) -> GeneList:
    everything = np.ones(len(names), bool)
    return GeneList(names, everything, everything, Choices("", "", fold_column=""), [])


def read_genes(file: UserFile, recognise: Recognise, choices: Choices | None = None) -> GeneList:
    grid, choices = read_grid(file), choices or Choices()
    if not choices.id_column and (names := _as_list(file, grid, recognise)):
        return plain_list(names)
    table = as_table(file, grid)
    id_column = _chosen(table, choices.id_column) or _id_column(table, recognise)
    table = Table(file, table.cells[~is_missing(table.cells[id_column])], table.has_header)
    if table.cells.empty:
        raise file.problem(f"has no gene under {id_column}. Fill that column in, or choose another")
    p_column, fold_column = (
        _guess(table, patterns) if given is None else _chosen(table, given)
        for given, patterns in ((choices.p_column, _P_VALUES), (choices.fold_column, _FOLD_CHANGES))
    )
    hit = tested = np.ones(len(table.cells), bool)
    unremarkable = False
    if p_column:
        p = table.numbers(p_column)
        for line in table.cells.index[(p < 0) | (p > 1)][:1]:
            raise file.problem(
                f"has {table.cells[p_column][line]} under {p_column}, which is no p-value. Choose another "
                "column",
                line,
            )
        hit, tested, unremarkable = p < choices.p_cutoff, ~np.isnan(p), bool((p > 0.1).any())
    elif (
        choices.p_column is None
        and not table.has_header
        and any(_looks_like_p(table, column) for column in table.cells)
    ):
        raise file.problem(
            "has no header, so its p-values cannot be told from its other numbers. Add the header, or "
            "choose the column of p-values"
        )
    if choices.fold_cutoff:
        if not fold_column:
            raise file.problem(
                "has no column of log2 fold changes to cut on. Choose one, or drop the cut-off"
            )
        hit = hit & (np.abs(table.numbers(fold_column)) >= choices.fold_cutoff)
    used = Choices(id_column, p_column, choices.p_cutoff, fold_column, choices.fold_cutoff)
    return GeneList(
        table.cells[id_column].tolist(),
        hit,
        tested,
        used,
        list(table.cells),
        unremarkable and hit.sum() < tested.sum(),
    )


def _as_list(file: UserFile, grid: Grid, recognise: Recognise) -> list[str]:
    """The names, if the file is only names: in a column, or run together with any separator."""
    rows = [cells for cells in grid.values() if not cells[0].startswith("#")]
    for place, cells in enumerate(rows[:5]):
        if any(map(is_header_word, cells)):
            if sum(map(bool, cells)) > 1 or any(
                sum(map(bool, below)) > 1 for below in rows[place + 1 : place + 3]
            ):
                return []
            rows = rows[place + 1 :]
            break
    sample = rows[len(rows) // 4 :][:200]
    if len(sample) > 1 and max(map(len, sample)) > 1:
        numeric = [[bool(re.fullmatch(r"[-+\d.,eE]+", cell)) for cell in cells if cell] for cells in sample]
        words = [cell for cells in sample for cell in cells[:200] if cell]
        if any(map(any, numeric)) or recognise(words).mean() < 0.7:
            return []
    cells = [cell for cells in rows for cell in cells if cell]
    if len(cells) > MOST_ROWS:
        raise file.too_many_rows()
    pieces = {cell: _pieces(cell) for cell in cells if re.search(r"[\s,;|]", cell)}
    candidates = [*pieces, *(piece for split in pieces.values() for piece in split)]
    if len(candidates) > 2 * MOST_ROWS:
        raise file.too_many_rows()
    is_gene = dict(zip(candidates, recognise(candidates), strict=True))
    names = []
    for place, cell in enumerate(cells):
        split = pieces.get(cell, [])
        share = sum(is_gene[piece] for piece in split) / max(1, len(split))
        # A title or a remark stays whole, lest one of its words be taken for a gene.
        may_be_title = (place == 0 and len(cells) > 1) or not re.search("[,;|]", cell)
        names += split if share >= (0.8 if may_be_title else 0.5) and not is_gene[cell] else [cell]
    return pd.Series(names, dtype="str")[lambda found: ~is_missing(found)].tolist()


def _pieces(cell: str) -> list[str]:
    return [piece for part in re.split(r"[\s,;|]+", cell) if (piece := part.strip("\"'“”‘’"))]


def _chosen(table: Table, name: str | None) -> str:
    found = [column for column in table.cells if column == name] or [
        column for column in table.cells if column.lower() == (name or "").lower()
    ]
    if name and not found:
        raise InputError(
            f"{table.file.name} has no column '{name[:60]}'. Choose one of: "
            f"{', '.join(table.cells.columns[:20])}."
        )
    return found[0] if name else ""


def _guess(table: Table, patterns: tuple[str, ...]) -> str:
    for pattern in patterns:
        found = [
            column for column in table.cells if re.fullmatch(pattern, re.sub(r"[\W_]", "", column.lower()))
        ]
        if found:
            return found[0]
    return ""


def _looks_like_p(table: Table, column: str) -> bool:
    return (
        table.is_numeric(column)
        and table.cells[column].str.fullmatch(r"0[.,]\d+|[\d.,]+[eE]-\d+|[01]|NA|").mean() > 0.95
    )


def _id_column(table: Table, recognise: Recognise) -> str:
    shares = {}
    for place, (column, cells) in enumerate(table.cells.items()):
        # Any small whole number is some gene's Entrez id, so counts must not pass for genes.
        may_be_entrez = re.search(r"(?i)entrez|gene|ncbi|\bid\b", column) or (
            place == 0 and column == "column 1"
        )
        if not table.is_numeric(column) or (may_be_entrez and not is_row_numbers(cells)):
            sample = cells.iloc[:: 1 + len(cells) // 300]
            found = sample[recognise(sample.tolist())]
            shares[column] = found.nunique() / len(sample) * (0.6 if table.is_numeric(column) else 1)
    best = max(shares, key=lambda column: round(shares[column], 1), default="")
    if shares.get(best, 0) < 0.1:
        named = [
            column
            for column in shares
            if is_header_word(column) or table.cells[column].str.match("ENS").mean() > 0.5
        ]
        if not named:
            columns = ", ".join(table.cells.columns[:12])
            raise table.file.problem(
                f"has no column of human gene names or ids among {columns}. Add one", table.cells.index[0]
            )
        return named[0]
    return best

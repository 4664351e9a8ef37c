"""A grid as a table: the title dropped, the header found, and numbers read however they are written."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.inputs.files import MOST_ROWS, UserFile
from core.inputs.grid import Grid

_NUMBER = r"[<>]? ?[-+−–]?(?:\d[\d.,'’ \x{a0}\x{202f}]*|[.,]\d+)(?:[eE][-+−]?\d+)?|[-+−]?(?i:inf|infinity)"
_MISSING = (
    "",
    "NA",
    "N/A",
    "#N/A",
    "NAN",
    "NULL",
    "NONE",
    "-",
    "–",
    "—",
    ".",
    "#NUM!",
    "#DIV/0!",
    "#VALUE!",
    "<NA>",
    "N.A.",
    "ND",
)
# Words that a header is made of. With a number they are names, as ID1 and RBP2 are.
_WORDS = """genes? symbols? ids? names? identifiers? accession ensembl entrez hgnc uniprot refseq lnc lncrnas?
    ncrnas? rnas? mirnas? mrnas? transcripts? proteins? rbps? partners? targets? source bait prey hits? list
    feature external official stable padj pvalue fdr logfc log2foldchange"""
_HEADER = re.compile(
    rf"(?i)#?\s*((({'|'.join(_WORDS.split())})[\W_]*)+|x|from|to|[vx]\d|(interactor|node|column)[\W_]*[12ab])"
)
_WIDEST = 2000


@dataclass(frozen=True)
class Table:
    file: UserFile
    cells: pd.DataFrame
    """Text, indexed by line number. A column without a name is called by its place."""
    has_header: bool

    def is_numeric(self, column: str) -> bool:
        return _is_numeric(self.cells[column])

    def numbers(self, column: str) -> np.ndarray:
        """NaN where missing. Anything that is neither missing nor a number is refused."""
        cells = self.cells[column]
        cells = cells.mask(cells.str.upper().isin(_MISSING), "nan").str.replace("[−–]", "-", regex=True)
        cells = cells.str.replace("[<>'’ \u00a0\u202f]", "", regex=True)
        if cells.str.contains(",", regex=False).any():
            cells = self._without_commas(column, cells)
        values = pd.to_numeric(cells, errors="coerce").to_numpy(float)
        for line in cells.index[np.isnan(values) & (cells != "nan")][:1]:
            raise self.file.problem(
                f"has '{self.cells[column][line][:40]}' under {column}, which is not a number. Correct it",
                line,
            )
        return values

    def _without_commas(self, column: str, cells: pd.Series) -> pd.Series:
        with_comma = cells[cells.str.contains(",", regex=False)]
        if not with_comma.str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?").all():
            grouped = cells.str.fullmatch(r"[-+]?[1-9]\d{0,2}(\.\d{3})+,\d+")
            return cells.mask(grouped, cells.str.replace(".", "", regex=False)).str.replace(",", ".")
        if self.cells.apply(lambda other: other.head(1000).str.fullmatch(r"-?[\d,]+\.\d+").any()).any():
            return cells.str.replace(",", "")
        if self.cells.apply(
            lambda other: other.head(1000).str.fullmatch(r"-?(0,\d+|\d+,(\d{1,2}|\d{4,}))").any()
        ).any():
            return cells.str.replace(",", ".")
        raise self.file.problem(
            f"has '{with_comma.iloc[0]}' under {column}, whose comma may mark decimals or thousands. Save "
            "it with decimal points",
            with_comma.index[0],
        )


def is_header_word(cell: str) -> bool:
    return len(cell) < 60 and _HEADER.fullmatch(cell) is not None


def _is_numeric(cells: pd.Series) -> bool:
    sample = cells.iloc[:: 1 + len(cells) // 500]
    sample = sample[~sample.str.upper().isin(_MISSING)]
    return bool(len(sample)) and sample.str.fullmatch(_NUMBER).mean() >= 0.5


def as_table(file: UserFile, grid: Grid) -> Table:
    width = Counter(map(len, list(grid.values())[len(grid) // 4 :])).most_common(1)[0][0]
    # A remark is a line of one cell among wider ones, or a comment that is not the header.
    rows = {
        line: cells
        for line, cells in grid.items()
        if not (cells[0].startswith("#") and len(cells) < max(2, width - 1) and not is_header_word(cells[0]))
    }
    if not rows:
        raise file.problem("has only comments. Choose a file with data in it")
    widest = max(map(len, rows.values()))
    if widest > _WIDEST or widest * len(rows) > 30_000_000:
        raise file.problem(
            f"has over {_WIDEST:,} columns, or one row far wider than the rest. Keep only the columns that "
            "you need"
        )
    cells = pd.DataFrame([row + [""] * (widest - len(row)) for row in rows.values()], list(rows), dtype="str")
    start, has_header = _first_row(cells, width)
    names = cells.iloc[start].tolist() if has_header else [""] * cells.shape[1]
    cells = cells.iloc[start + has_header :]
    if (
        names[0]
        and not names[-1]
        and _is_numeric(cells.iloc[:, -1])
        and (len(names) > 2 or not is_header_word(names[0]))
    ):
        names = ["", *names[:-1]]  # R writes no name over its row names.
    cells = cells[(cells != pd.Series(names)).any(axis=1)] if has_header else cells
    names = [name.lstrip("# ") or f"column {place}" for place, name in enumerate(names, 1)]
    cells.columns = [
        f"{name} ({place + 1})" if name in names[:place] else name for place, name in enumerate(names)
    ]
    if len(cells) and re.fullmatch(r"(?i)(grand )?(total|sum):?", cells.iloc[-1, 0]):
        cells = cells.iloc[:-1]
    if cells.empty:
        raise file.problem("has a header and no rows. Choose a file with data in it")
    if len(cells) > MOST_ROWS:
        raise file.too_many_rows()
    return Table(
        file, cells.loc[:, (cells != "").any() | ~cells.columns.str.startswith("column ")], has_header
    )


def _first_row(cells: pd.DataFrame, width: int) -> tuple[int, bool]:
    """Where the table starts below any title, and whether that row is a header."""
    top = cells.head(30)
    filled = (top != "").sum(axis=1).to_numpy()
    wide = filled >= (min(2, filled.max()) if width <= 3 else filled.max() / 2)
    worded = np.array([any(map(is_header_word, row)) for row in top.to_numpy()]) & wide
    numeric = [name for name in cells if _is_numeric(cells[name].iloc[min(len(cells) // 2, 30) :])]
    if not numeric:
        # Among names alone, a header may follow a title, which itself has few cells.
        first = int(worded.argmax()) if worded[: wide.argmax() + 3].any() else int(wide.argmax())
        return first, bool(worded[first])
    numbers = [
        top[name].str.fullmatch(_NUMBER) | (is_missing(top[name]) & (top[name] != "")) for name in numeric
    ]
    data = np.any(numbers, axis=0) & wide & ~worded
    first = int(data.argmax()) if data.any() else len(top)
    if worded[:first].any():
        return int(np.flatnonzero(worded[:first])[-1]), True
    has_header = first > 0 and filled[first - 1] >= max(1, width - 2, filled.max() / 2)
    return first - int(has_header), bool(has_header)


def is_missing(cells: pd.Series) -> pd.Series:
    return cells.str.upper().isin(_MISSING)


def is_row_numbers(cells: pd.Series) -> bool:
    """As R and pandas write them: from 0 or 1 up, in any order."""
    if len(cells) < 2 or not cells.str.fullmatch(r"\d{1,7}").all():
        return False
    numbers = cells.astype(int)
    return numbers.is_unique and numbers.max() <= len(numbers)

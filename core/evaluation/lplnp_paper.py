"""The LPLNP paper's data set."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.lplnp.model import COMPOSITION, CTD, EXPRESSION
from core.sources.fasta import read_records


class PaperSet(NamedTuple):
    pairs: np.ndarray
    features: dict[str, np.ndarray]
    transcripts: list[str]
    proteins: list[str]


def read_paper_set(sources: Path) -> PaperSet:
    folder = sources / "benchmarks" / "lplnp"
    files = {COMPOSITION: "lncrna_composition", EXPRESSION: "lncrna_expression", CTD: "protein_ctd"}
    tables = {
        view: pd.read_csv(folder / f"{name}.tsv.gz", sep="\t", index_col=0) for view, name in files.items()
    }
    known = pd.read_csv(folder / "interactions.tsv.gz", sep="\t")
    pairs = pd.crosstab(known.lncrna, known.protein).reindex(
        index=tables[COMPOSITION].index, columns=tables[CTD].index, fill_value=0
    )
    transcripts, proteins = (
        read_records(folder / f"{name}.fa.gz").sequence.tolist() for name in ("lncrna", "protein")
    )
    features = {view: np.ascontiguousarray(table) for view, table in tables.items()}
    return PaperSet(np.ascontiguousarray(pairs, np.float32), features, transcripts, proteins)

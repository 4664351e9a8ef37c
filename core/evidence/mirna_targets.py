"""What the miRNA ranker learns from: every lncRNA with a sequence, against the miRNAs seen in CLIP."""

from functools import cached_property

import numpy as np
import pandas as pd

from core.arrays import incidence
from core.dataset import LNCRNA, Dataset
from core.rna2rna.mirna_ranker import mirna_features, pair_features, site_features, target_features
from core.rna2rna.sites import find_sites


def expression_features(data: Dataset, genes: np.ndarray) -> pd.DataFrame:
    """Coarse, like `target_features`."""
    levels = np.log1p(data.expression_matrix()[genes])
    summary = {
        "expression_total": np.round(2 * np.log1p(levels.sum(axis=1))),
        "expression_peak": np.round(levels.max(axis=1, initial=0).clip(max=4)),
        "expression_breadth": np.count_nonzero(levels, axis=1) // 8,
    }
    return pd.DataFrame(summary, dtype=np.float32)


def without_rna_partners(data: Dataset) -> Dataset:
    """The data less every lncRNA's RNA partners, for an embedding that cannot have seen them."""
    kinds = data.interactions.kind.astype("str")
    return data.replace(
        interactions=data.interactions[~kinds.str.contains(LNCRNA) | kinds.str.startswith("protein")]
    )


class SitePairs:
    """The pairs with a seed site. `transcript` and `mirna` are places in `lncrnas` and `mirnas`."""

    def __init__(self, data: Dataset) -> None:
        self.data = data
        sequences = data.sequences_of("transcript")
        rows = data.reported("miRNA-lncRNA")
        rows = rows[rows["clip"]] if rows["clip"].any() else rows
        rows = rows[rows.target.isin(sequences.index) & rows.regulator.isin(sequences.index)]
        self.sources = sorted(rows.source.unique())
        self.lncrnas = np.intersect1d(data.of_class(LNCRNA), sequences.index)
        self.mirnas = np.unique(rows.regulator)
        self.transcripts = sequences[self.lncrnas].tolist()
        self.mirna_sequences = sequences[self.mirnas].tolist()
        ends = (np.searchsorted(self.lncrnas, rows.target), np.searchsorted(self.mirnas, rows.regulator))
        self.known = incidence(*ends, (len(self.lncrnas), len(self.mirnas))).toarray()

    @cached_property
    def sites(self) -> pd.DataFrame:
        return find_sites(self.transcripts, self.mirna_sequences)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return site_features(self.sites, np.array([len(sequence) for sequence in self.transcripts]))

    @cached_property
    def labels(self) -> np.ndarray:
        return self.known[self.pairs.transcript, self.pairs.mirna]

    def features(self, popularity: np.ndarray, distances: np.ndarray | None = None) -> pd.DataFrame:
        """A row per pair. Without `distances` (miRNAs x lncRNAs), only what a bare sequence has."""
        pairs, of_targets = self.pairs, target_features(self.transcripts)
        if distances is not None:
            pairs = pairs.assign(distance=distances[pairs.mirna, pairs.transcript])
            of_targets = of_targets.join(expression_features(self.data, self.lncrnas))
        return pair_features(pairs, mirna_features(self.mirna_sequences, popularity), of_targets)

    def as_matrix(self, values: np.ndarray | pd.Series, used: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Values of the `used` pairs as lncRNAs x miRNAs, with zero for every other pair."""
        matrix = np.zeros(self.known.shape, np.float32)
        matrix[self.pairs.transcript[used], self.pairs.mirna[used]] = values
        return matrix

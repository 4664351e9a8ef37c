"""What links a lncRNA to a coding gene that it may regulate."""

import numpy as np
import pandas as pd
from scipy import sparse

from core.arrays import incidence, normalised, unit_rows
from core.dataset import LNCRNA, MRNA, Dataset
from core.evidence.locus import nearby
from core.rna2rna.distance import directed_distances

NEAR = 100_000


def validated_targets(data: Dataset) -> sparse.csr_array:
    """miRNAs x mRNAs, by gene number, with the pairs that an experiment on that pair supports."""
    rows = data.reported("miRNA-mRNA")
    rows = rows[rows.support == "validated"]
    return incidence(rows.regulator, rows.target, (len(data.genes),) * 2)


class MrnaEvidence:
    """`mirnas` has each `gene`'s predicted `partner`s and `probability`; `embedding` is by gene number."""

    def __init__(self, data: Dataset, mirnas: pd.DataFrame, embedding: np.ndarray) -> None:
        n = len(data.genes)
        self.mrnas = data.of_class(MRNA)
        rows = data.reported("lncRNA-mRNA")
        self.sources = sorted(rows.source.unique())
        self.known = incidence(rows.regulator, rows.target, (n, n))[:, self.mrnas]
        self.regulators = np.unique(rows.regulator)
        self._mirnas = sparse.csr_array((mirnas.probability, (mirnas.gene, mirnas.partner)), (n, n))
        self._embedding = embedding
        self._targets = validated_targets(data)[:, self.mrnas].astype(np.float32)
        self._expression = unit_rows(np.log1p(data.expression_matrix()), centre=True)
        self._papers = data.genes.papers.to_numpy(np.float32, na_value=0)[self.mrnas]
        near = nearby(data.genes, data.of_class(LNCRNA), self.mrnas, 8)
        near = near[near.gap < NEAR]
        closeness = sparse.csr_array((1 / (1 + near.gap / 5e3), (near.gene, near.neighbour)), (n, n))
        self._closeness = closeness[:, self.mrnas].astype(np.float32)

    def popularity(self, regulators: np.ndarray) -> np.ndarray:
        """Features (mRNAs x 3) of how much each gene is studied, as a target of `regulators` or at all."""
        counts = [self.known[regulators].sum(axis=0), self._papers, self._targets.sum(axis=0)]
        return np.log1p(np.column_stack(counts), dtype=np.float32)

    def links(self, lncrnas: np.ndarray) -> dict[str, np.ndarray]:
        """Features (each lncRNAs x mRNAs) that are particular to the pair."""
        correlation = self._expression[lncrnas] @ self._expression[self.mrnas].T
        closeness = self._closeness[lncrnas].toarray()
        mirnas = normalised(self._mirnas[lncrnas])
        distance = directed_distances(self._embedding[lncrnas], self._embedding[self.mrnas])
        return {
            "correlation": correlation,
            "strong correlation": np.maximum(correlation - 0.5, 0),
            "closeness": closeness,
            "near": (closeness > 0).astype(np.float32),
            "shared miRNAs": np.sqrt((mirnas @ self._targets).toarray()),
            "distance": distance - distance.mean(axis=1, keepdims=True),
        }

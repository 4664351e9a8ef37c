"""Gene-set libraries, for enrichment."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from core.arrays import incidence
from core.dataset import MRNA, Dataset
from core.enrichment import enrich
from core.ontology import ASPECTS, Ontology

SMALLEST_SET, LARGEST_SET = 5, 500
SIGNIFICANT = 0.01


class Library(NamedTuple):
    terms: pd.DataFrame
    """`term_id` and `term`."""
    members: sparse.csr_array
    """Terms x gene numbers."""
    is_own: bool = False
    """A user's own sets are all tested, whatever their size."""

    def background(self, genes: np.ndarray) -> np.ndarray:
        """Those of `genes` that are in some set."""
        return genes[self.members.sum(axis=0)[genes] > 0]

    def test(self, lists: sparse.csr_array, background: np.ndarray) -> pd.DataFrame:
        """`enrich` for lists (rows) of gene numbers. `set` is the row of `terms`."""
        members = self.members[:, background]
        sizes = members.sum(axis=1)
        tested = np.flatnonzero(sizes if self.is_own else (sizes >= SMALLEST_SET) & (sizes <= LARGEST_SET))
        found = enrich(lists[:, background], members[tested])
        return found.assign(set=tested[found.set])


def library_names(data: Dataset) -> list[str]:
    ontologies = [f"go-{aspect}" for aspect in ASPECTS] if len(data.annotations) else []
    return [*sorted(data.gene_sets.library.unique(), reverse=True), *ontologies]


def library(data: Dataset, name: str) -> Library:
    if name.startswith("go-"):
        annotated = Ontology(data.terms, data.term_parents).propagate(data.annotations, len(data.genes))
        used = np.flatnonzero((data.terms.aspect == name[3:]) & (annotated.sum(axis=0) > 0))
        terms = data.terms.take(used)[["go_id", "name"]].set_axis(["term_id", "term"], axis=1)
        return Library(terms.reset_index(drop=True), annotated[:, used].T.tocsr())
    return from_rows(data.gene_sets[data.gene_sets.library == name], len(data.genes))


def from_rows(rows: pd.DataFrame, n_genes: int) -> Library:
    """From a row per `term_id`, `term` and `gene`."""
    sets = rows.groupby(["term_id", "term"], observed=True)
    terms = sets.size().index.to_frame(index=False).astype("str")
    return Library(terms, incidence(sets.ngroup(), rows.gene, (len(terms), n_genes)))


def cluster_terms(data: Dataset, sets: Library, genes: np.ndarray, clusters: np.ndarray) -> pd.DataFrame:
    """Each cluster's enrichment (`list` is the cluster), against the annotated coding genes on the map."""
    coding = genes[data.genes["class"].to_numpy()[genes] == MRNA]
    return sets.test(
        incidence(clusters, genes, (clusters.max() + 1, len(data.genes))), sets.background(coding)
    )


def best_cluster_terms(data: Dataset, sets: Library, genes: np.ndarray, clusters: np.ndarray) -> pd.DataFrame:
    """Each `cluster`'s three best terms, by id and name."""
    best = cluster_terms(data, sets, genes, clusters).groupby("list").head(3)
    return best.join(sets.terms, on="set").drop(columns="set").rename(columns={"list": "cluster"})

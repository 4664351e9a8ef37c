"""What the embedding learns from."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import incidence, memberships, unit_rows
from core.dataset import LNCRNA, MIRNA, MRNA, NEGATIVE, Dataset
from core.ontology import Ontology
from core.rna2rna import affinity
from core.rna2rna.sites import seed_of

AFFINITIES = ("across classes", "within classes", "none")
_FEWEST_CLIP_EXPERIMENTS = 3
_LARGEST_GROUP = 300


class Graph(NamedTuple):
    genes: np.ndarray
    """The gene number of each node."""
    sequences: list[str]
    directed: np.ndarray
    affinity: np.ndarray

    def by_gene(self, embedding: np.ndarray, n_genes: int) -> np.ndarray:
        """The nodes' rows, placed by gene number."""
        rows = np.zeros((n_genes, embedding.shape[1]), np.float32)
        rows[self.genes] = embedding
        return rows


def graph(data: Dataset, rule: str = AFFINITIES[0]) -> Graph:
    genes = np.flatnonzero(data.genes.modelled)
    sequences = data.sequences_of("transcript").reindex(genes, fill_value="")
    return Graph(genes, sequences.tolist(), directed_edges(data, genes), affinity_edges(data, genes, rule))


def directed_edges(data: Dataset, genes: np.ndarray) -> np.ndarray:
    """Pairs of places in `genes`. Proteins that bind each other count both ways."""
    rows = data.interactions[data.interactions.support != NEGATIVE]
    seldom = rows.experiments.between(1, _FEWEST_CLIP_EXPERIMENTS - 1)
    rows = rows[~(rows["clip"] & (rows.kind == "protein-lncRNA") & seldom)]
    ends = np.searchsorted(genes, rows[["regulator", "target"]].to_numpy())
    mutual = ends[rows.kind == "protein-protein", ::-1]
    return pd.DataFrame(np.vstack([ends, mutual])).drop_duplicates().to_numpy()


def affinity_edges(data: Dataset, genes: np.ndarray, rule: str) -> np.ndarray:
    if rule == "none":
        return np.empty((0, 2), int)
    classes = [np.flatnonzero(data.genes["class"].to_numpy()[genes] == c) for c in (LNCRNA, MRNA, MIRNA)]
    link = affinity.across_classes if rule == "across classes" else affinity.within_classes
    return link(_attributes(data, genes), *classes)


def _attributes(data: Dataset, genes: np.ndarray) -> affinity.Attributes:
    n = len(data.genes)
    mirnas = data.sequences_of("transcript").reindex(data.of_class(MIRNA)).dropna()
    seeds = mirnas.map(seed_of)
    families = memberships(
        np.append(data.families.gene, seeds.index), np.append(data.families.family, seeds), n
    )
    terms = Ontology(data.terms, data.term_parents).propagate(data.annotations, n)
    bound = data.reported("protein-protein")
    partners = incidence(bound.regulator, bound.target, (n, n))
    broad_removed = [
        sets[:, np.flatnonzero(sets.sum(axis=0) <= _LARGEST_GROUP)]
        for sets in (terms, memberships(data.diseases.gene, data.diseases.disease, n), partners + partners.T)
    ]
    return affinity.Attributes(
        unit_rows(np.log1p(data.expression_matrix()[genes]), centre=True),
        tuple(sets[genes].astype(np.float32) for sets in (families, *broad_removed)),
        pd.factorize(data.genes.biotype.replace("", None))[0][genes],
    )


def well_placed(data: Dataset, nodes: Graph) -> np.ndarray:
    """A lncRNA needs 1 TPM in some tissue for its co-expression to mean much; others need edges."""
    edges = np.bincount(np.append(nodes.directed, nodes.affinity), minlength=len(nodes.genes))
    expressed = data.expression_matrix().max(axis=1, initial=0)[nodes.genes] >= 1
    return np.where(data.genes["class"].to_numpy()[nodes.genes] == LNCRNA, expressed, edges >= 5)

"""The views: weighted links from any genes to annotated ones, each from one kind of evidence."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from core.arrays import normalised, top_columns, top_products, unit_rows

COEXPRESSION, DISEASE = "co-expression", "shared diseases"
PROTEINS, LOCUS = "bound proteins", "genomic neighbours"
VIEWS = (COEXPRESSION, DISEASE, PROTEINS, LOCUS)
PAPER_VIEWS = VIEWS[:2]

Links = dict[str, sparse.csr_array]
_COEXPRESSED, _ALIKE = 100, 50


@dataclass(frozen=True)
class Profiles:
    """What is known of some genes, their annotations aside."""

    genes: np.ndarray
    tpm: np.ndarray
    sets: dict[str, sparse.csr_array]
    """For each other view, a row per gene: its diseases, or the genes that it touches."""

    def take(self, rows: np.ndarray) -> "Profiles":
        return Profiles(self.genes[rows], self.tpm[rows], {v: s[rows] for v, s in self.sets.items()})


def link(queries: Profiles, references: Profiles) -> Links:
    """Each view's weights, queries x references, from 0 to 1. No gene is linked to itself."""
    place = np.full(queries.sets[LOCUS].shape[1], -1)
    place[references.genes] = np.arange(len(references.genes))
    own = place[queries.genes]
    return {
        COEXPRESSION: _coexpressed(queries.tpm, references.tpm, own),
        DISEASE: _jaccard(queries.sets[DISEASE], references.sets[DISEASE], own),
        **{view: queries.sets[view][:, references.genes] for view in (PROTEINS, LOCUS)},
    }


def aspect_problem(
    terms: sparse.csr_array, links: list[sparse.csr_array]
) -> tuple[sparse.csr_array, list[sparse.csr_array]]:
    """MPrNMF's inputs for one aspect's `terms`: only the genes that have one, and the views to them."""
    genes = np.flatnonzero(np.diff(terms.indptr))
    return terms[genes], [normalised(weights[:, genes]) for weights in links]


def _coexpressed(tpm: np.ndarray, reference_tpm: np.ndarray, own: np.ndarray) -> sparse.csr_array:
    queries, references = (unit_rows(np.log1p(side), centre=True) for side in (tpm, reference_tpm))
    rows = np.flatnonzero(queries.any(axis=1))
    columns, similarity = top_products(queries[rows], references, _COEXPRESSED, exclude=own[rows])
    return _ranked(rows, columns, similarity, (len(queries), len(references)))


def _jaccard(queries: sparse.csr_array, references: sparse.csr_array, own: np.ndarray) -> sparse.csr_array:
    rows = np.flatnonzero(np.diff(queries.indptr))
    ours, theirs = queries[rows].toarray(), references.toarray()
    # Cosine finds the candidates in one product; the weights are their exact Jaccard indices.
    columns, cosine = top_products(unit_rows(ours), unit_rows(theirs), 3 * _ALIKE, exclude=own[rows])
    sizes, other_sizes = ours.sum(axis=1)[:, None], theirs.sum(axis=1)[columns]
    shared = np.round(cosine * np.sqrt(sizes * other_sizes))
    best, jaccard = top_columns(shared / (sizes + other_sizes - shared), _ALIKE)
    columns = np.take_along_axis(columns, best, axis=1)
    return _ranked(rows, columns, jaccard, (queries.shape[0], references.shape[0]))


def _ranked(
    rows: np.ndarray, columns: np.ndarray, similarity: np.ndarray, shape: tuple[int, int]
) -> sparse.csr_array:
    """Similarities, tapered by rank, since the nearest few say far more than the hundredth."""
    weights = similarity / np.sqrt(1 + np.arange(columns.shape[1]) / 2)
    row, slot = np.nonzero(weights > 0)
    return sparse.csr_array((weights[row, slot], (rows[row], columns[row, slot])), shape, np.float32)

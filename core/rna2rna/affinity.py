"""Affinity edges: pairs of RNAs that are alike in expression and annotation.

Two RNAs' affinity is the mean, over attributes, of Dice = 2|a∩b| / (|a| + |b|) on sets and of
Pearson's r on expression. It is taken a block of rows at a time, never for all pairs at once.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from core.arrays import in_threads, top_columns

_ROWS_AT_ONCE = 128
_NEAREST = 10


@dataclass(frozen=True)
class Attributes:
    """A row per RNA. An empty row means that the attribute is unknown."""

    expression: np.ndarray
    """Centred rows of length one."""
    sets: tuple[sparse.csr_array, ...]
    biotype: np.ndarray
    """A number per biotype, or -1."""


def across_classes(
    attributes: Attributes, lncrnas: np.ndarray, coding: np.ndarray, mirnas: np.ndarray
) -> np.ndarray:
    """Edges (n x 2) from each lncRNA and coding gene to its nearest coding genes, and between miRNAs."""
    edges = []
    for queries, references in ((lncrnas, coding), (coding, coding), (mirnas, mirnas)):
        pairs, affinity = nearest(attributes, queries, references, _NEAREST, as_published=False)
        edges.append(pairs[affinity > 0])
    return np.vstack(edges)


def within_classes(attributes: Attributes, *classes: np.ndarray) -> np.ndarray:
    """The paper's edges: affinity above 0.8 within a class, for at most 0.1% of its pairs."""
    edges = []
    for members in classes:
        pairs, affinity = nearest(
            attributes, members, members, _NEAREST + len(members) // 500, as_published=True
        )
        best = np.argsort(-affinity, kind="stable")[: max(_NEAREST, len(members) ** 2 // 1000)]
        edges.append(pairs[best[affinity[best] > 0.8]])
    return np.vstack(edges)


def nearest(
    attributes: Attributes, queries: np.ndarray, references: np.ndarray, k: int, *, as_published: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each query's `k` best pairs, and their affinities.

    As published, the mean is over the attributes that both RNAs have, and takes |r|. That favours
    the least annotated, so otherwise an unknown attribute counts as 0, and r keeps its sign.
    """
    if not len(queries) or not len(references):
        return np.empty((0, 2), int), np.empty(0)
    expression = attributes.expression[references]
    sets = [(own, own[references].T.tocsr(), own.sum(axis=1)) for own in attributes.sets]

    def block(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        total = attributes.expression[rows] @ expression.T
        if as_published:
            total = np.abs(total)
        for own, theirs, sizes in sets:
            shared = (own[rows] @ theirs).tocoo()
            total[shared.coords] += (
                2 * shared.data / (sizes[rows][shared.row] + sizes[references][shared.col])
            )
        ours, others = attributes.biotype[rows][:, None], attributes.biotype[references]
        # A shared biotype alone would make any two lncRNAs alike, so it only adds to other evidence.
        total += (ours == others) & (ours >= 0) & (total > 0)
        if as_published:
            has = np.column_stack(
                [
                    attributes.expression.any(axis=1),
                    attributes.biotype >= 0,
                    *(sizes > 0 for *_, sizes in sets),
                ]
            )
            total /= np.maximum(1, has[rows].astype(np.float32) @ has[references].T)
        else:
            total /= len(sets) + 2
        total[rows[:, None] == references] = -1
        return top_columns(total, k)

    found = in_threads(block, np.array_split(queries, -(-len(queries) // _ROWS_AT_ONCE)))
    columns, affinity = (np.vstack(parts) for parts in zip(*found, strict=True))
    return np.column_stack([queries.repeat(columns.shape[1]), references[columns.ravel()]]), affinity.ravel()

"""RNAs that lie close together in the embedding."""

import numpy as np
import pandas as pd

from core.arrays import unit_rows
from core.atlas.load import Atlas, per_atlas
from core.queries.clip import place_of

COLUMNS = ["query", "gene_id", "symbol", "class", "similarity"]


def placed_genes(atlas: Atlas) -> np.ndarray:
    """The genes on the map, in order."""
    return atlas.arrays("embedding/vectors")["genes"] if atlas.has("embedding/vectors") else np.empty(0, int)


@per_atlas
def embedding(atlas: Atlas) -> np.ndarray:
    return unit_rows(atlas.arrays("embedding/vectors")["directions"])


def is_well_placed(atlas: Atlas, gene: int) -> bool:
    node = place_of(placed_genes(atlas), gene)
    return node is not None and bool(atlas.arrays("embedding/vectors")["well_placed"][node])


def similar(atlas: Atlas, gene: int, top: int = 10) -> pd.DataFrame:
    """By cosine. Empty for a gene with no evidence, which has no place."""
    if (node := place_of(placed_genes(atlas), gene)) is None:
        return described(atlas, np.empty(0, int), np.empty(0), atlas.labels[gene])
    cosines = embedding(atlas) @ embedding(atlas)[node]
    nearest = np.argsort(-cosines)
    nearest = nearest[nearest != node][:top]
    return described(atlas, placed_genes(atlas)[nearest], cosines[nearest], atlas.labels[gene])


def note(atlas: Atlas, gene: int) -> str:
    if place_of(placed_genes(atlas), gene) is None:
        return "Not on the map: the atlas has no evidence for this gene."
    if not is_well_placed(atlas, gene):
        return "Not reliable: this RNA is placed on little evidence, so its neighbours say little about it."
    return (
        "Similarity is the cosine in the rna2rna embedding: 1 means the same expression, annotation and "
        "partners."
    )


def described(
    atlas: Atlas, genes: np.ndarray, similarity: np.ndarray, query: str | np.ndarray
) -> pd.DataFrame:
    rows = atlas.genes.take(genes)[["gene_id", "symbol", "class", "description"]].reset_index(drop=True)
    return rows.assign(query=query, gene=genes, name=atlas.labels[genes], similarity=similarity.astype(float))

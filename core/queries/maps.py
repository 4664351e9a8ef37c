"""The map: where each RNA lies, and what its islands are."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core import projection
from core.atlas.load import Atlas, per_atlas
from core.cache import Recomputation
from core.dataset import MIRNA
from core.progress import Progress, silent
from core.queries.bounds import one_of, within
from core.queries.expression import top_tissue_of_all
from core.queries.similar import embedding, placed_genes

NEIGHBOURS = (5, 100)
_LABELLED_ISLANDS = 16


@dataclass(frozen=True)
class Settings:
    method: str = "tsne"
    neighbours: int | None = None
    """t-SNE's perplexity or UMAP's neighbours. None is the stored map."""

    def __post_init__(self) -> None:
        one_of("The map", self.method, projection.METHODS)
        if self.neighbours is not None:
            within("The number of neighbours", self.neighbours, NEIGHBOURS, whole=True)


def stored_neighbours(atlas: Atlas, method: str) -> int:
    return atlas.manifest["stages"][method]["parameters"]["neighbours"]


def _is_stored(atlas: Atlas, settings: Settings) -> bool:
    return settings.neighbours in (None, stored_neighbours(atlas, settings.method))


@Recomputation
def recompute(atlas: Atlas, settings: Settings, progress: Progress = silent) -> np.ndarray:
    neighbours = settings.neighbours or stored_neighbours(atlas, settings.method)
    return projection.METHODS[settings.method](embedding(atlas), neighbours, atlas.manifest["seed"], progress)


def is_ready(atlas: Atlas, settings: Settings) -> bool:
    return _is_stored(atlas, settings) or recompute.stored(atlas, settings) is not None


def points(atlas: Atlas, settings: Settings) -> np.ndarray:
    """x and y of each of `placed_genes`."""
    return (
        atlas.arrays(f"{settings.method}/points")["xy"]
        if _is_stored(atlas, settings)
        else recompute(atlas, settings)
    )


def positions(atlas: Atlas, settings: Settings, genes: np.ndarray | list[int]) -> pd.DataFrame:
    """`gene`, `name`, `x` and `y` of those genes that are on the map."""
    nodes = np.flatnonzero(np.isin(placed_genes(atlas), genes))
    found, (x, y) = placed_genes(atlas)[nodes], points(atlas, settings)[nodes].T
    return pd.DataFrame({"gene": found, "name": atlas.labels[found], "x": x, "y": y})


@per_atlas
def _island_names(atlas: Atlas) -> dict[int, str]:
    """By the class or the top tissue that most members share, or else by the most enriched pathway."""
    genes, islands = placed_genes(atlas), atlas.arrays("clusters/labels")["islands"]
    traits = top_tissue_of_all(atlas).reindex(genes).mask(atlas.classes[genes] == MIRNA, "miRNAs")
    traits = traits.mask(~atlas.arrays("embedding/vectors")["well_placed"] & traits.isna(), "little evidence")
    shares = traits.groupby(islands).value_counts().div(pd.Series(np.bincount(islands)), level=0)
    names = dict(shares[shares > 0.45].sort_values(ascending=False).index)
    if atlas.has("clusters/island_terms"):
        terms = atlas.table("clusters/island_terms")
        telling = terms[(terms.log_adjusted < -50) & (terms.term.str.len() <= 36)].sort_values("log_adjusted")
        for row in telling.itertuples():
            names.setdefault(row.cluster, row.term)
    return names


def islands(atlas: Atlas, settings: Settings) -> pd.DataFrame:
    """`name`, `x` and `y` of the main islands, no two of them close enough for their names to collide."""
    xy, island_of = points(atlas, settings), atlas.arrays("clusters/labels")["islands"]
    kept: list[tuple[str, float, float]] = []
    for island, name in sorted(_island_names(atlas).items()):
        members = xy[island_of == island]
        x, y = centre = np.median(members, axis=0)
        compact = np.median(np.linalg.norm(members - centre, axis=1)) < 0.2
        clear = all(
            name != other and (abs(y - b) > 0.09 or abs(x - a) > 0.014 * len(name + other))
            for other, a, b in kept
        )
        if compact and clear:
            kept.append((name, float(x), float(y)))
    return pd.DataFrame(kept[:_LABELLED_ISLANDS], columns=["name", "x", "y"])

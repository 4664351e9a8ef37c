"""The embedding in two dimensions."""

import warnings

import numpy as np

from core.arrays import principal_components, top_products
from core.progress import Progress, silent

_TSNE_STEPS = 500


def tsne(embedding: np.ndarray, perplexity: int, seed: int = 0, progress: Progress = silent) -> np.ndarray:
    from openTSNE import TSNE
    from openTSNE.affinity import PerplexityBasedNN
    from openTSNE.nearest_neighbors import PrecomputedNeighbors

    neighbours, distances = _neighbours(embedding, 3 * perplexity)
    affinities = PerplexityBasedNN(
        knn_index=PrecomputedNeighbors(neighbours, distances),
        perplexity=min(perplexity, neighbours.shape[1] / 3),
    )
    reports = iter(range(1, _TSNE_STEPS))

    def report(*_: object) -> None:
        progress(next(reports) * 25 / (_TSNE_STEPS + 250), "arranging the points")

    start = principal_components(embedding, 2).astype(float)
    model = TSNE(n_iter=_TSNE_STEPS, n_jobs=-1, callbacks=report, callbacks_every_iters=25, random_state=seed)
    return _fitted(model.fit(affinities=affinities, initialization=start * 1e-4 / start[:, 0].std()))


def umap(embedding: np.ndarray, neighbours: int, seed: int = 0, progress: Progress = silent) -> np.ndarray:
    from umap import UMAP

    nearest, distances = _neighbours(embedding, neighbours - 1)
    own = np.arange(len(embedding), dtype=np.int32)[:, None]
    known = np.hstack([own, nearest]), np.pad(distances, ((0, 0), (1, 0)))
    progress(0.2, "arranging the points")
    model = UMAP(
        known[0].shape[1],
        min_dist=0.3,
        init="pca",
        precomputed_knn=known,
        compatibility_layout=True,
        random_state=seed,
        n_jobs=1,
    )
    with warnings.catch_warnings():
        # It warns that it could not place new points, which are placed among their neighbours here.
        warnings.filterwarnings("ignore", "precomputed_knn")
        return _fitted(model.fit_transform(embedding))


def _neighbours(embedding: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The embedding's rows have length one, so the highest products are the least distances."""
    nearest, cosines = top_products(embedding, embedding, k, exclude=np.arange(len(embedding)))
    return nearest, np.sqrt(np.maximum(2 - 2 * cosines, 0))


def _fitted(points: np.ndarray) -> np.ndarray:
    """Centred, with nearly all points between -1 and 1."""
    centred = np.asarray(points) - np.median(points, axis=0)
    return (centred / np.quantile(np.abs(centred), 0.999)).astype(np.float32)


METHODS = {"tsne": tsne, "umap": umap}

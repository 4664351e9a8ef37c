"""Clusters of the embedding."""

import numpy as np


def cluster(embedding: np.ndarray, k: int, seed: int = 0) -> np.ndarray:
    """K-means labels, numbered from the largest cluster down."""
    from sklearn.cluster import KMeans, kmeans_plusplus

    k = min(k, len(embedding))
    # One trial per centre: the usual several take longer than the clustering itself.
    start, _ = kmeans_plusplus(embedding, k, n_local_trials=1, random_state=seed)
    labels = KMeans(k, init=start, n_init=1, max_iter=50, random_state=seed).fit_predict(embedding)
    rank = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))
    return rank[labels].astype(np.int16)

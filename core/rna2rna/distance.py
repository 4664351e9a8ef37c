"""Distances in the embedding, whose first half is an RNA as a source and second as a target."""

import numpy as np


def directed_distances(sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """|s_i - t_j|², sources x targets."""
    half = sources.shape[1] // 2
    s, t = sources[:, :half], targets[:, half:]
    return np.vecdot(s, s)[:, None] + np.vecdot(t, t) - 2 * s @ t.T


def pair_distances(embedding: np.ndarray, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """|s_i - t_j|² for each pair of rows."""
    (first, row), (second, column) = (np.unique(end, return_inverse=True) for end in (sources, targets))
    return directed_distances(embedding[first], embedding[second])[row, column]

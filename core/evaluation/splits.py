"""Ways to hold data out."""

from collections.abc import Iterator

import numpy as np


def folds(n: int, seed: int) -> np.ndarray:
    """Which of five folds each of `n` things is in."""
    return np.random.default_rng(seed).permutation(n) % 5


def five_folds(pairs: np.ndarray, seed: int) -> Iterator[np.ndarray]:
    """Masks that each hide a fifth of the known pairs."""
    fold_of = np.full(pairs.shape, -1)
    fold_of[pairs > 0] = folds(int(np.count_nonzero(pairs)), seed)
    return (fold_of == fold for fold in range(5))

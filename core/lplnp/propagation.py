"""Label propagation: Y ← αWY + (1 - α)Y⁰, whose limit is (1 - α)(I - αW)⁻¹Y⁰."""

import numpy as np
from scipy import sparse

from core.arrays import in_threads

_COLUMNS_AT_ONCE = 72


def propagate(
    weights: sparse.sparray, labels: np.ndarray, alpha: float, *, steps: int | None = None
) -> np.ndarray:
    """The labels after some `steps`, or else at the limit, to the precision of their type."""
    if not 0 <= alpha < 1:
        raise ValueError(f"alpha must be at least 0 and below 1, not {alpha}.")
    spread = (alpha * weights).astype(labels.dtype)
    tolerance = (1 - alpha) * (1e-4 if labels.dtype == np.float32 else 1e-10)

    def iterate(start: np.ndarray) -> np.ndarray:
        # Each iteration's change is αW times the last one's, so only the change is carried.
        total, change = start.copy(), spread @ start - alpha * start
        for _ in range(10_000 if steps is None else steps):
            total += change
            if max(change.max(initial=0), -change.min(initial=0)) < tolerance:
                break
            change = spread @ change
        return total

    if labels.ndim == 1:
        return iterate(labels)
    blocks = np.array_split(labels, -(-labels.shape[1] // _COLUMNS_AT_ONCE), axis=1)
    return np.hstack(in_threads(iterate, [np.ascontiguousarray(block) for block in blocks]))

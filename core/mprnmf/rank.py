"""The paper's measure for choosing k: how much the basis changes between restarts."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from core.arrays import unit_rows


def instability(bases: Sequence[np.ndarray]) -> float:
    """The mean over pairs of bases (k x terms) of 1 - each factor's best correlation in the other."""
    centred = [unit_rows(basis, centre=True) for basis in bases]
    correlations = [first @ second.T for first, second in combinations(centred, 2)]
    return float(np.mean([1 - (h.max(0).mean() + h.max(1).mean()) / 2 for h in correlations]))

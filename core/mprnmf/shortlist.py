"""From thousands of probabilities to a list that a biologist can read."""

import numpy as np

from core.calibration import priority
from core.mprnmf.scoring import SPECIFIC, Labels

LEAST_LIFT = 1.5
_ALIKE = 0.5


def default_order(labels: Labels, terms: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Places in `terms`, specific terms first. A term that is barely above its prior is left out."""
    lift = probabilities / labels.prior[terms]
    order = np.lexsort((labels.sizes[terms], -priority(probabilities, lift), labels.sizes[terms] > SPECIFIC))
    return order[lift[order] >= LEAST_LIFT]


def fold(labels: Labels, ranked: np.ndarray, top: int) -> dict[int, list[int]]:
    """The first `top` distinct terms of `ranked`, each with the later ones that restate it.

    A term restates another that is above or below it, or that has mostly the same genes.
    """
    ranked = ranked[: 15 * top + 50]
    carriers, sizes = labels.by_term[ranked], labels.sizes[ranked]
    shared = (carriers @ carriers.T).toarray()
    nested = labels.below[ranked][:, ranked].toarray()
    restates = nested | nested.T | (shared >= _ALIKE * (sizes[:, None] + sizes - shared))
    heads: dict[int, list[int]] = {}
    taken = np.zeros(len(ranked), bool)
    for place in range(len(ranked)):
        if not taken[place] and len(heads) < top:
            taken[place] = True
            heads[int(ranked[place])] = ranked[restates[place] & ~taken].tolist()
            taken |= restates[place]
    return heads

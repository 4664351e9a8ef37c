"""Linear neighbourhood similarity: each point, rebuilt from its nearest neighbours.

With D the rows x_i - x_j of a point's k neighbours, the weights minimise w'(DD' + λI)w over
w ≥ 0, Σw = 1. At the optimum w ∝ max(0, 1 - Du), where u minimises

    ½λ|u|² + ½|max(0, 1 - Du)|²

That is piecewise quadratic, so Newton steps on the set of positive weights end exactly.
"""

import warnings

import numpy as np
from scipy import sparse

from core.arrays import in_threads, top_products

_BATCH_CELLS = 1 << 18
_MAX_ROUNDS = 200
_WHOLE_STEPS = 6


def nearest_neighbours(points: np.ndarray, k: int, among: np.ndarray | None = None) -> np.ndarray:
    """Each point's `k` nearest rows of `among`, or else of the other points (Euclidean)."""
    references = points if among is None else among
    half_square = np.einsum("ij,ij->i", references, references)[:, None] / 2
    return top_products(
        np.hstack([points, np.ones_like(points[:, :1])]),
        np.hstack([references, -half_square]),
        k,
        exclude=np.arange(len(points)) if among is None else None,
    )[0]


def neighbourhood_weights(
    points: np.ndarray, k: int, *, among: np.ndarray | None = None, ridge: float = 1.0
) -> sparse.csr_array:
    """A row of weights for each point, over the rows of `among` or else over the other points.

    A row of zeros says nothing, so it has no neighbours and is nobody's neighbour.
    """
    references = points if among is None else among
    shape = (len(points), len(references))
    rows, usable = np.flatnonzero(points.any(axis=1)), np.flatnonzero(references.any(axis=1))
    if not len(rows) or len(usable) <= (among is None):
        return sparse.csr_array(shape)
    points, references = points[rows], references[usable]
    neighbours = nearest_neighbours(points, k, None if among is None else references)
    weights = reconstruction_weights(points, references, neighbours, ridge)
    row, slot = np.nonzero(weights)
    return sparse.csr_array((weights[row, slot], (rows[row], usable[neighbours[row, slot]])), shape)


def reconstruction_weights(
    points: np.ndarray, references: np.ndarray, neighbours: np.ndarray, ridge: float = 1.0
) -> np.ndarray:
    """The weights (points x k) of given `neighbours`, which are rows of `references`."""
    points, references = points.astype(float), references.astype(float)
    n, k = neighbours.shape
    # Few references with many features, as for proteins: all products are worth taking at once.
    products = references @ references.T if len(references) <= 16 * k < 16 * points.shape[1] else None

    def solve(rows: slice) -> np.ndarray:
        near, own = neighbours[rows], points[rows]
        if products is not None:
            to_own = np.take_along_axis(own @ references.T, near, axis=1)
            to_own -= np.einsum("ij,ij->i", own, own)[:, None] / 2
            gram = products[near[:, :, None], near[:, None, :]] - to_own[:, :, None] - to_own[:, None]
            return _newton(gram, ridge, is_gram=True)
        offsets = own[:, None, :] - references[near]
        if k < points.shape[1]:
            return _newton(offsets @ offsets.mT, ridge, is_gram=True)
        return _newton(offsets, ridge, is_gram=False)

    step = max(1, _BATCH_CELLS // (k * min(k, points.shape[1])))
    weights = np.concatenate(in_threads(solve, [slice(i, i + step) for i in range(0, n, step)]))
    return weights / weights.sum(axis=1, keepdims=True)


def _newton(problems: np.ndarray, ridge: float, *, is_gram: bool) -> np.ndarray:
    """max(0, 1 - Du) for a batch of D. Given DD' instead, it solves for v, where u = D'v."""
    n, k, size = problems.shape
    solved, pending = np.empty((n, k)), np.arange(n)
    point, slack = np.zeros((n, size)), np.ones((n, k))
    for round_ in range(_MAX_ROUNDS):
        active = slack > 0
        masked = problems * active[:, :, None]
        if is_gram:
            system, right = masked, active.astype(float)
        else:
            system, right = masked.mT @ problems, np.vecmat(active.astype(float), problems)
        system.reshape(len(system), -1)[:, :: size + 1] += ridge
        goal = np.linalg.solve(system, right[:, :, None])[:, :, 0]
        goal_slack = 1 - np.matvec(problems, goal)
        solved[pending] = np.maximum(goal_slack, 0) if not is_gram else np.maximum(goal, 0)
        wrong = np.where(active, -goal_slack, goal_slack).max(axis=1)
        moving = wrong > 1e-9 * goal_slack.max(axis=1)
        if not moving.any():
            return solved
        if not moving.all():
            pending, problems, point, slack, goal, goal_slack = (
                part[moving] for part in (pending, problems, point, slack, goal, goal_slack)
            )
        if round_ < _WHOLE_STEPS:
            point, slack = goal, goal_slack
            continue
        step, change = goal - point, goal_slack - slack
        pushed = -change if is_gram else step
        length = _step_length(
            ridge * np.vecdot(point, pushed), ridge * np.vecdot(step, pushed), slack, change
        )
        point, slack = point + length * step, slack + length * change
    warnings.warn("Some neighbourhood weights did not converge.", RuntimeWarning, stacklevel=2)
    return solved


def _step_length(
    slope: np.ndarray, curvature: np.ndarray, slack: np.ndarray, change: np.ndarray
) -> np.ndarray:
    """Where the objective is least along the step. Whole steps can cycle."""
    length = np.ones((len(slack), 1))
    for _ in range(3):
        counted = change * (slack + length * change > 0)
        rise = curvature + np.vecdot(counted, change)
        length = (-(slope + np.vecdot(counted, slack)) / np.maximum(rise, 1e-300))[:, None]
    return length

"""From scores to probabilities, and from probabilities to the order of a list."""

import numpy as np


def fit_calibration(scores: np.ndarray, labels: np.ndarray, *, least: int = 200) -> np.ndarray:
    """Knots (2 x n) of a rising curve from score to the share of positives among held-out pairs.

    It is isotonic regression on bins that narrow towards the top of the ranking, down to `least`
    pairs. Joining the steps' centres keeps the scores' order, which plain steps would tie.
    """
    from scipy.optimize import isotonic_regression

    order = np.argsort(-scores, axis=None)
    ranked, hits = scores.ravel()[order].astype(float), labels.ravel()[order].astype(float)
    starts = [0]
    while (start := starts[-1] + max(least, starts[-1] // 5)) <= len(ranked) - least:
        starts.append(start)
    sizes = np.diff([*starts, len(ranked)])
    fit = isotonic_regression(np.add.reduceat(hits, starts) / sizes, weights=sizes, increasing=False)
    steps = np.array(starts)[fit.blocks[:-1]]
    centres = np.add.reduceat(ranked, steps) / fit.weights
    return np.array([centres[::-1], fit.x[fit.blocks[:-1]][::-1]])


def calibrate(scores: np.ndarray, knots: np.ndarray) -> np.ndarray:
    return np.interp(scores, knots[0], knots[1])


def priority(probability: np.ndarray, lift: np.ndarray) -> np.ndarray:
    """The default order of predictions: likely, and likelier than popularity alone expects."""
    return probability * np.log2(np.maximum(lift, 1e-9))

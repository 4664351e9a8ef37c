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
    shares = np.clip(fit.x[fit.blocks[:-1]], 0.1 / len(ranked), 1 - 0.5 / least)
    # Gentle slopes beyond both ends, so that extreme scores are not tied either.
    reach = ranked[0] - ranked[-1] + 1e-6
    ends = [ranked[-1] - reach, 0], [ranked[0] + reach, min(1.5 * shares[0], (1 + shares[0]) / 2)]
    return np.column_stack([ends[0], [centres[::-1], shares[::-1]], ends[1]])


def calibrate(scores: np.ndarray, knots: np.ndarray) -> np.ndarray:
    return np.interp(scores, knots[0], knots[1])


def priority(probability: np.ndarray, lift: np.ndarray) -> np.ndarray:
    """The default order of predictions: likely, and likelier than popularity alone expects."""
    return np.asarray(probability * np.log2(np.maximum(lift, 1e-9)))


def expected_from_popularity(probabilities: np.ndarray, popularity: np.ndarray) -> np.ndarray:
    """Each pair's chance if a lncRNA spread its expected partners by the partners' popularity.

    Against the bare popularity, a long, abundant lncRNA would be lifted for every partner.
    """
    share = np.clip(popularity, 1e-5, 1 - 1e-5).astype(probabilities.dtype)
    total = probabilities.sum(axis=-1, keepdims=True).clip(1e-9)
    odds = share / (1 - share) * total / (share / (1 - share)).sum()
    # Newton's method on the factor that scales a row's odds. From below, it cannot overshoot.
    for _ in range(10):
        expected = odds / (1 + odds)
        slope = np.vecdot(expected, 1 - expected)[..., None]
        odds *= 1 + (total - expected.sum(axis=-1, keepdims=True)) / slope
    return odds / (1 + odds)

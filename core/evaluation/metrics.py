"""Measures that more than one method is scored by."""

import numpy as np

from core.arrays import top_columns


def _hits_by_threshold(labels: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Positives and pairs at or above each distinct score, from the highest down."""
    order = np.argsort(-scores, axis=None)
    last = np.append(np.flatnonzero(np.diff(scores.ravel()[order])), order.size - 1)
    return np.cumsum(labels.ravel()[order] > 0)[last], last + 1


def precision_recall(labels: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Precision and recall at each distinct score."""
    hits, called = _hits_by_threshold(labels, scores)
    return hits / called, hits / max(1, hits[-1])


def average_precision(labels: np.ndarray, scores: np.ndarray) -> float:
    precision, recall = precision_recall(labels, scores)
    return float(precision @ np.diff(recall, prepend=0))


def mean_average_precision(labels: np.ndarray, scores: np.ndarray) -> float:
    """The mean over the rows that have a positive."""
    rows = np.flatnonzero(labels.any(axis=1))
    return float(np.mean([average_precision(labels[row], scores[row]) for row in rows]))


def precision_at(labels: np.ndarray, scores: np.ndarray, k: int = 10) -> float:
    """The share of positives among each row's `k` best columns."""
    return float(np.take_along_axis(labels, top_columns(scores, k)[0], axis=1).mean())


def reliability(labels: np.ndarray, probabilities: np.ndarray, bins: int = 10) -> np.ndarray:
    """Mean probability, share of positives and size (3 x n) of each equal-width bin in use."""
    which = np.minimum((probabilities.ravel() * bins).astype(int), bins - 1)
    size = np.bincount(which)
    said, seen = (np.bincount(which, values.ravel()) for values in (probabilities, labels))
    used = size > 0
    return np.array([said[used] / size[used], seen[used] / size[used], size[used]])


def calibration_error(labels: np.ndarray, probabilities: np.ndarray) -> float:
    """Expected calibration error over ten bins."""
    said, seen, size = reliability(labels, probabilities)
    return float(np.average(np.abs(said - seen), weights=size))


def mean_overlap(lists: list[set[int]], seed: int = 0, pairs: int = 5000) -> float:
    """The mean Jaccard index of two different lists drawn at random."""
    filled = [items for items in lists if items]
    drawn = np.random.default_rng(seed).integers(len(filled), size=(pairs, 2))
    chosen = [(filled[a], filled[b]) for a, b in drawn if a != b]
    return float(np.mean([len(a & b) / len(a | b) for a, b in chosen]))

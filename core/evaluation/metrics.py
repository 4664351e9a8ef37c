"""Measures that more than one method is scored by."""

import numpy as np

from core.arrays import top_columns


def precision_recall(labels: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Precision and recall at each positive's score, from the highest down."""
    thresholds, counts = np.unique(scores[labels > 0], return_counts=True)
    called = scores.size - np.searchsorted(np.sort(scores, axis=None), thresholds)[::-1]
    hits = np.cumsum(counts[::-1])
    return hits / called, hits / max(1, counts.sum())


def average_precision(labels: np.ndarray, scores: np.ndarray) -> float:
    precision, recall = precision_recall(labels, scores)
    return float(precision @ np.diff(recall, prepend=0))


def mean_average_precision(labels: np.ndarray, scores: np.ndarray) -> float:
    """The mean over the rows that have a positive."""
    rows = np.flatnonzero(labels.any(axis=1))
    return float(np.mean([average_precision(labels[row], scores[row]) for row in rows]))


def fmax(labels: np.ndarray, scores: np.ndarray) -> tuple[float, float, float, float]:
    """The best F1 over all pairs together, with its precision, recall and threshold."""
    precision, recall = precision_recall(labels, scores)
    f1 = 2 * precision * recall / (precision + recall)
    best = f1.argmax()
    return f1[best], precision[best], recall[best], np.unique(scores[labels > 0])[::-1][best]


def mean_auroc(labels: np.ndarray, scores: np.ndarray) -> float:
    """The mean area under the ROC curve, over the rows that have both classes."""
    areas = []
    for has, row in zip(np.ascontiguousarray(labels > 0), np.ascontiguousarray(scores), strict=True):
        if 0 < has.sum() < len(has):
            others = np.sort(row[~has])
            beaten = np.searchsorted(others, row[has]) + np.searchsorted(others, row[has], "right")
            areas.append(beaten.mean() / (2 * len(others)))
    return float(np.mean(areas))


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

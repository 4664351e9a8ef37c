"""Collects an evaluation's figures and curves in the one form that is printed, stored and drawn."""

from collections.abc import Mapping
from typing import Any, SupportsFloat

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.evaluation.metrics import precision_recall, reliability

_CURVE_POINTS = 60


class Report:
    """Add a figure once for each seed; `figures` gives the mean and the spread."""

    def __init__(self) -> None:
        self._figures: list[tuple[str, str, str, float]] = []
        self._curves: dict[tuple[str, str, str], pd.DataFrame] = {}

    def add(self, test: str, method: str, metrics: Mapping[str, SupportsFloat]) -> None:
        self._figures += [(test, method, name, float(value)) for name, value in metrics.items()]

    def add_mean_of(self, folds: "Report") -> None:
        """Count the mean over another report's folds as one run."""
        self._figures += folds.figures().iloc[:, :4].itertuples(index=False, name=None)
        self._curves = folds._curves | self._curves

    def add_curve(self, test: str, method: str, curve: str, x: ArrayLike, y: ArrayLike) -> None:
        """Keep the first seed's curve."""
        points = pd.DataFrame({"test": test, "method": method, "curve": curve, "x": x, "y": y})
        self._curves.setdefault((test, method, curve), points.astype({"x": float, "y": float}))

    def add_ranking(self, test: str, method: str, labels: np.ndarray, scores: np.ndarray) -> None:
        precision, recall = precision_recall(labels, scores)
        kept = np.unique(np.searchsorted(recall, np.linspace(0.01, 1, _CURVE_POINTS)))
        kept = kept[kept < len(recall)]
        self.add_curve(test, method, "precision-recall", recall[kept], precision[kept])

    def add_calibration(self, test: str, method: str, labels: np.ndarray, p: np.ndarray) -> None:
        said, seen, size = reliability(labels, p)
        self.add_curve(test, method, "calibration", said[size >= 20], seen[size >= 20])

    def figures(self) -> pd.DataFrame:
        """A row per `test`, `method` and `metric`: the mean `value`, its `sd` and the `runs`."""
        rows = pd.DataFrame(self._figures, columns=["test", "method", "metric", "value"])
        groups = rows.astype({"value": float}).groupby(["test", "method", "metric"], sort=False)
        return groups.value.agg(value="mean", sd="std", runs="size").reset_index()

    def tables(self) -> dict[str, Any]:
        """The `accuracy` and `curves` files of a stage."""
        return {"accuracy": self.figures(), "curves": self.curves()}

    def curves(self) -> pd.DataFrame:
        empty = pd.DataFrame(columns=["test", "method", "curve", "x", "y"])
        return pd.concat(list(self._curves.values()) or [empty], ignore_index=True)

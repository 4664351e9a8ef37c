"""Curves from the atlas's evaluation."""

import pandas as pd

from dashboard.figures import style
from dashboard.figures.style import Figure, figure, line, titled

_AXES = {
    "precision-recall": ("Recall", "Precision"),
    "calibration": ("Predicted probability", "Share that was reported"),
}
_DASHES = ("solid", "dash", "dot", "dashdot")


def curves(points: pd.DataFrame, curve: str) -> Figure:
    """A line per method. Other curves are named `y by x`."""
    x, y = _AXES.get(curve) or curve.split(" by ")[::-1]
    traces = [
        {
            "type": "scatter",
            "mode": "lines" if curve == "precision-recall" else "lines+markers",
            "name": method,
            "x": rows.x.tolist(),
            "y": rows.y.tolist(),
            "line": {"color": style.SERIES[i % 8], "dash": _DASHES[i % 4], "width": 1.6 if i else 2.6},
            "marker": {"color": style.SERIES[i % 8], "size": 6},
        }
        for i, (method, rows) in enumerate(points.groupby("method", sort=False))
    ]
    top = points[["x", "y"]].max().max()
    diagonal = [line((0, 0), (top, top), style.PALE, layer="below")] if curve == "calibration" else []
    return figure(
        traces,
        340,
        xaxis=titled(x),
        yaxis=titled(y[0].upper() + y[1:]),
        shapes=diagonal,
        showlegend=len(traces) > 1,
    )

"""Figures of terms: a lncRNA's predictions, their place in GO, and enrichment."""

import textwrap

import numpy as np
import pandas as pd

from dashboard.figures import style
from dashboard.figures.gene import bars
from dashboard.figures.style import Figure, figure, label, line, rows_axis, titled


def predictions(rows: pd.DataFrame) -> Figure:
    if rows.probability.isna().all():
        return bars(rows.term.tolist(), rows.score.tolist(), "MPrNMF score (not a probability)")
    return bars(rows.term.tolist(), (100 * rows.probability).tolist(), "Probability (%)")


def ontology(nodes: pd.DataFrame, edges: pd.DataFrame) -> Figure:
    """From broad terms on the left to the predicted ones, a row for each term."""
    parents = edges.groupby("child").parent.first()

    def lineage(go_id: str) -> tuple[str, ...]:
        return (*lineage(parents[go_id]), go_id) if go_id in parents else (go_id,)

    rows = (
        nodes.sort_values("go_id", key=lambda ids: ids.map(lineage))
        .assign(row=range(len(nodes)))
        .set_index("go_id")
    )
    shapes = []
    for edge in edges.itertuples():
        (x0, y0), (x1, y1) = (rows.loc[end, ["depth", "row"]] for end in (edge.parent, edge.child))
        shapes += [
            line((x0, y0), (x0, y1), style.PALE, layer="below"),
            line((x0, y1), (x1, y1), style.PALE, layer="below"),
        ]
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": part.depth.tolist(),
            "y": part.row.tolist(),
            "text": part.index.tolist(),
            "hoverinfo": "text",
            "marker": {"color": colour, "size": 9},
        }
        for name, colour, part in (
            ("Predicted", style.BLUE, rows[rows.listed]),
            ("Shared ancestor", style.PALE, rows[~rows.listed]),
        )
    ]
    tags = [
        label(
            textwrap.shorten(row.name, 56, placeholder="…"),
            row.depth,
            row.row,
            xanchor="left",
            xshift=7,
            font={"color": style.INK if row.listed else style.MUTED},
        )
        for row in rows.itertuples()
    ]
    xaxis, yaxis = (
        {"visible": False, "range": [-0.5, rows.depth.max() + 20]},
        {"visible": False, "range": [len(rows) - 0.4, -0.6]},
    )
    return figure(
        traces,
        50 + 22 * len(rows),
        xaxis=xaxis,
        yaxis=yaxis,
        shapes=shapes,
        annotations=tags,
        showlegend=True,
    )


def dot_plot(rows: pd.DataFrame, labels: list[str]) -> Figure:
    """Enriched terms: significance along x; overlap as size; the share of the term's genes as colour."""
    significance = (
        -rows.log_adjusted / np.log(10)
        if "log_adjusted" in rows
        else -np.log10(rows.adjusted_p.clip(lower=1e-300))
    )
    marker = {
        "size": (7 + 13 * np.sqrt(rows.overlap / rows.overlap.max())).tolist(),
        "color": (100 * rows.overlap / rows["size"]).tolist(),
        "colorscale": [[0, style.SKY], [1, "#0a2540"]],
        "colorbar": {"title": {"text": "% of the term’s genes", "side": "right"}, "thickness": 10},
    }
    text = [f"{row.overlap} of {row.size} genes" for row in rows.itertuples()]
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": significance.tolist(),
        "y": list(range(len(rows))),
        "marker": marker,
        "text": text,
        "hoverinfo": "text",
    }
    xaxis = titled("−log10 adjusted p (larger dot: more genes)")
    return figure(
        [trace], max(200, 70 + 25 * len(rows)), xaxis=xaxis, yaxis=rows_axis(labels) | {"showgrid": True}
    )

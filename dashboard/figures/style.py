"""Colours that colour-blind readers can tell apart (Okabe and Ito), and the frame of every figure."""

import base64
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Figure = dict[str, Any]

INK, MUTED, RULE, PALE = "#1b2530", "#5a6672", "#e3e7eb", "#c9cfd6"
BLUE, ORANGE, GREEN, VERMILION, PINK, SKY = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9")
SERIES = (BLUE, ORANGE, GREEN, VERMILION, PINK, SKY, "#6b5b00", INK)
CLASS_COLOURS = {"lncRNA": BLUE, "mRNA": "#aab2bb", "miRNA": ORANGE}
RAMP = [[0, "#dfe6ec"], [0.35, SKY], [0.7, BLUE], [1, "#0a2540"]]
HIDDEN_AXIS = {"visible": False}


def figure(data: list[dict[str, Any]], height: int | None = None, **layout: Any) -> Figure:
    axis = {"gridcolor": RULE, "zeroline": False, "automargin": True, "fixedrange": True}
    frame = {
        "font": {"family": "system-ui, Arial, sans-serif", "size": 12, "color": INK},
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "hovermode": "closest",
        "showlegend": False,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0, "itemsizing": "constant"},
    }
    axes = {name: axis | layout.get(name, {}) for name in ("xaxis", "yaxis")}
    return {"data": data, "layout": frame | ({"height": height} if height else {}) | layout | axes}


def titled(text: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": text, "standoff": 8}, **more}


def rows_axis(labels: list[str], longest: int = 46) -> dict[str, Any]:
    """A y axis with a label for each of the rows 0, 1, ..., from the top down."""
    shown = [plain(label if len(label) <= longest else label[: longest - 1] + "…") for label in labels]
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": shown,
        "range": [len(labels) - 0.4, -0.6],
        "showgrid": False,
        "ticklabelstandoff": 6,
    }


def label(text: str, x: float, y: float, **more: Any) -> dict[str, Any]:
    return {"text": plain(text), "x": float(x), "y": float(y), "showarrow": False, **more}


def line(
    start: ArrayLike, end: ArrayLike, colour: str, width: float = 1, dash: str = "solid", **more: Any
) -> dict[str, Any]:
    (x0, y0), (x1, y1) = np.array([start, end], float).tolist()
    return {
        "type": "line",
        "x0": x0,
        "y0": y0,
        "x1": x1,
        "y1": y1,
        "line": {"color": colour, "width": width, "dash": dash},
        **more,
    }


def plain(text: str) -> str:
    """Plotly reads tags in its labels."""
    return escape(text, quote=False)


def packed(values: ArrayLike, dtype: str = "f4") -> dict[str, str]:
    """A typed array, a fraction of the size of the same numbers as JSON."""
    return {
        "dtype": dtype,
        "bdata": base64.b64encode(np.asarray(values).astype(f"<{dtype}").tobytes()).decode(),
    }

"""Prints a page's Plotly figure with Matplotlib: vector SVG and PDF with editable text, or PNG.

Drawing from the figure that is on the screen keeps its zoom, its colours and its hidden series.
"""

import base64
import io
import re
import threading
import warnings
from html import unescape
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure as Sheet

from core.errors import InputError
from core.queries.bounds import one_of, within
from dashboard.figures.style import INK, RULE, Figure

FORMATS = ("svg", "pdf", "png")
WIDTHS_MM = (89, 183)
"""A journal's single and double column."""

_STYLE: Any = {
    "font.family": "sans-serif",
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.5,
    "axes.axisbelow": True,
}
_MARKERS = {"circle": "o", "square": "s", "diamond": "D", "triangle-up": "^"}
_DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}
_MOST_POINTS, _MOST_PARTS = 500_000, 2000
_drawing = threading.Lock()  # Matplotlib's settings are global.


def render(figure: Figure, file_format: str, width_mm: int = WIDTHS_MM[1]) -> bytes:
    one_of("The format", file_format, FORMATS)
    within("The width", width_mm, WIDTHS_MM)
    layout, traces = (
        figure["layout"],
        [trace for trace in figure["data"] if trace.get("visible", True) is True],
    )
    parts = (
        len(traces)
        + len(layout.get("shapes", []))
        + len(layout.get("annotations", []))
        + len(layout["yaxis"].get("tickvals", []))
    )
    if parts > _MOST_PARTS or sum(len(_values(trace["x"])) for trace in traces) > _MOST_POINTS:
        raise InputError("This figure is too large to export. Show less of it.")
    # Points on paper for each pixel on the screen.
    scale, width = 0.46 if width_mm == WIDTHS_MM[0] else 0.62, width_mm / 25.4
    height = min(9.5, max(1, layout["height"] * scale / 72)) if layout.get("height") else 0.85 * width
    content = io.BytesIO()
    with _drawing, rc_context(_STYLE | {"font.size": 12 * scale}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        sheet = Sheet((width, height), layout="constrained")
        axes = sheet.add_subplot()
        for trace in traces:
            _draw(axes, trace, scale, width)
        _frame(axes, layout)
        _overlay(axes, layout, scale)
        if layout.get("showlegend"):
            legend = sheet.legend(loc="outside upper left", ncols=2 if width < 4 else 4, frameon=False)
            for handle in legend.legend_handles:
                if hasattr(handle, "set_sizes"):
                    handle.set_sizes([(9 * scale) ** 2])  # type: ignore[union-attr]
        sheet.savefig(content, format=file_format, dpi=300)
    return content.getvalue()


def _values(array: Any) -> np.ndarray:
    if isinstance(array, dict):
        return np.frombuffer(base64.b64decode(array["bdata"]), f"<{array['dtype']}").astype(float)
    return np.asarray(array, float)


def _text(text: str) -> str:
    return "".join(filter(str.isprintable, unescape(text[:200])))


def _draw(axes: Axes, trace: dict[str, Any], scale: float, width: float) -> None:
    x, y, marker, name = (
        _values(trace["x"]),
        _values(trace["y"]),
        trace.get("marker", {}),
        _text(trace.get("name", "")),
    )
    if trace.get("type") == "bar":
        bars = axes.barh(y, x, trace.get("width", 0.8), trace.get("base"), color=marker["color"], label=name)
        for bar in bars if "base" in trace else []:
            bar.sticky_edges.x.clear()
    elif "lines" in trace["mode"]:
        stroke, dot = trace["line"], "o" if "markers" in trace["mode"] else ""
        axes.plot(
            x,
            y,
            color=stroke["color"],
            ls=_DASHES[stroke["dash"]],
            lw=stroke.get("width", 2) * scale,
            marker=dot,
            ms=6 * scale,
            label=name,
        )
    else:
        colours = {"color": marker["color"]}
        if "colorscale" in marker:
            colours = {
                "c": _values(marker["color"]),
                "cmap": LinearSegmentedColormap.from_list("", marker["colorscale"]),
            }
        # The map is printed smaller than it is shown, and its dots shrink with it.
        size = _values(marker["size"]) * (width / 14 if trace.get("type") == "scattergl" else scale)
        dots = axes.scatter(
            x,
            y,
            size**2,
            marker=_MARKERS[marker.get("symbol", "circle")],
            alpha=marker.get("opacity"),
            lw=0,
            label=name,
            zorder=2,
            **colours,
        )
        if "colorbar" in marker:
            bar = axes.figure.colorbar(dots, shrink=0.6, label=_text(marker["colorbar"]["title"]["text"]))
            bar.solids.set_rasterized(False)  # type: ignore[union-attr]


def _frame(axes: Axes, layout: dict[str, Any]) -> None:
    for name, axis, set_range in (("xaxis", axes.xaxis, axes.set_xlim), ("yaxis", axes.yaxis, axes.set_ylim)):
        settings = layout[name]
        axis.set_label_text(_text(settings.get("title", {}).get("text", "")))
        axis.set_tick_params(width=0.5, length=2)
        if "tickvals" in settings:
            axis.set_ticks(settings["tickvals"], [_text(text) for text in settings["ticktext"]])
        if settings.get("showgrid", True):
            axis.grid(color=RULE, lw=0.5)
        if "range" in settings:
            set_range(*settings["range"])
        if not settings.get("visible", True):
            axes.set_axis_off()


def _overlay(axes: Axes, layout: dict[str, Any], scale: float) -> None:
    for shape in layout.get("shapes", []):
        stroke, depth = shape["line"], 1 if shape.get("layer") == "below" else 3
        ends = [shape["x0"], shape["x1"]], [shape["y0"], shape["y1"]]
        axes.plot(
            *ends,
            color=stroke["color"],
            lw=stroke["width"] * scale,
            ls=_DASHES[stroke["dash"]],
            alpha=shape.get("opacity"),
            zorder=depth,
        )
    for tag in layout.get("annotations", []):
        font, pointed = tag.get("font", {}), tag.get("showarrow")
        shift = (tag["ax"], -tag["ay"]) if pointed else (tag.get("xshift", 0), tag.get("yshift", 0))
        drawn = axes.annotate(
            _text(tag["text"]),
            (tag["x"], tag["y"]),
            (shift[0] * scale, shift[1] * scale),
            textcoords="offset points",
            ha=tag.get("xanchor", "center"),
            va="center",
            color=font.get("color", INK),
            fontsize=font.get("size", 12) * scale,
            bbox={"fc": _colour(tag["bgcolor"]), "ec": "none", "pad": 1} if "bgcolor" in tag else None,
            arrowprops={"arrowstyle": "-", "color": tag["arrowcolor"], "shrinkB": 0} if pointed else None,
            zorder=4,
        )
        drawn.set_in_layout(False)


def _colour(colour: str) -> str | tuple[float, ...]:
    if not colour.startswith("rgba"):
        return colour
    return tuple(np.array(re.findall(r"[\d.]+", colour), float) / [255, 255, 255, 1])

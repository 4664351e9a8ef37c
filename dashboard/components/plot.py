"""A figure with its export buttons."""

import re
from typing import Any

from dash import ALL, MATCH, Input, Output, State, callback, ctx, dcc, html, no_update
from dash.development.base_component import Component

from dashboard.figures.style import Figure

_FIGURE_FORMATS = ("svg", "pdf", "png")


def plot_id(name: str) -> dict[str, str]:
    return {"role": "plot", "name": name}


def plot(name: str, figure: Figure | None, *, interactive: bool = False) -> Component:
    """`name` is unique on its page, and names the exported file."""
    config = {
        "displaylogo": False,
        "showSendToCloud": False,
        "displayModeBar": interactive,
        "scrollZoom": interactive,
        "modeBarButtons": [["pan2d", "lasso2d", "zoomIn2d", "zoomOut2d", "autoScale2d"]],
        "doubleClick": "autosize",
        "showTips": False,
    }
    height = (figure or {}).get("layout", {}).get("height")
    blank = {"data": [], "layout": {"xaxis": {"visible": False}, "yaxis": {"visible": False}}}
    graph = dcc.Graph(
        plot_id(name),
        figure=figure or blank,
        config=config,
        responsive=True,
        style={"height": height} if height else {},
    )
    return html.Figure([graph, figure_buttons("plot", name)], className="plot" if height else "plot tall")


def figure_buttons(owner: str, name: str, *other_formats: str) -> Component:
    widths = {"89": "89 mm", "183": "183 mm"}
    width = dcc.RadioItems(
        widths, "183", inline=True, id={"role": f"{owner}-width", "name": name}, className="segments small"
    )
    return save_buttons(owner, name, (*_FIGURE_FORMATS, *other_formats), width)


def save_buttons(owner: str, name: str, formats: tuple[str, ...], *more: Component) -> Component:
    buttons = [
        html.Button(
            f.upper().replace("GRAPHML", "GraphML"),
            id={"role": f"save-{owner}", "name": name, "format": f},
            title=f"Save {name} as {f.upper()}",
        )
        for f in formats
    ]
    return html.Div(
        ["Save as", *buttons, *more, dcc.Download({"role": f"{owner}-file", "name": name})], className="save"
    )


def download(name: str, file_format: str, content: bytes) -> dict[str, Any]:
    return dcc.send_bytes(content, f"{re.sub(r'[^A-Za-z0-9_.-]+', '-', name)}.{file_format}")


@callback(
    Output({"role": "plot-file", "name": MATCH}, "data"),
    Input({"role": "save-plot", "name": MATCH, "format": ALL}, "n_clicks"),
    State({"role": "plot", "name": MATCH}, "figure"),
    State({"role": "plot-width", "name": MATCH}, "value"),
    prevent_initial_call=True,
)
def save(clicks: list[int | None], figure: Figure, width: str) -> Any:
    from dashboard.export.figures import render

    if not any(clicks):
        return no_update
    name, file_format = ctx.triggered_id["name"], ctx.triggered_id["format"]
    return download(name, file_format, render(figure, file_format, int(width)))

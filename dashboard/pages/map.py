"""The map, with a panel on whatever is chosen."""

from typing import Any

import numpy as np
import pandas as pd
from dash import (
    ClientsideFunction,
    Input,
    Output,
    Patch,
    State,
    callback,
    clientside_callback,
    ctx,
    dcc,
    html,
    no_update,
)
from dash.development.base_component import Component

from core.atlas.load import Atlas, open_atlas
from core.errors import LnclensError
from core.inputs.files import UserFile
from core.queries import coverage, maps, names, user_lists
from dashboard.components import map_panel
from dashboard.components.blocks import empty, problem
from dashboard.components.controls import Controls, Query, toolbar
from dashboard.components.job import WHEN_DONE, is_drawable
from dashboard.components.plot import plot, plot_id
from dashboard.components.search import search_box
from dashboard.figures.map import MapFigure
from dashboard.figures.style import Figure
from dashboard.profile import Profile

controls = Controls("map")
GRAPH, GENE, TERM = plot_id("map"), controls.state_id("gene"), controls.state_id("term")
_COLOURS = {
    "class": "RNA class",
    "cluster": "Cluster",
    "tissue": "Top tissue",
    "term": "GO term",
    "list": "My list",
}


def layout(query: Query) -> Component:
    atlas = open_atlas()
    if not atlas.has("embedding/vectors"):
        return empty(coverage.not_built(atlas, "embedding"))
    pasted = html.Label(
        [
            html.Span("Your genes"),
            dcc.Textarea(id="map-list", placeholder="Paste names, then click elsewhere", rows=1),
        ],
        className="field",
    )
    tools = toolbar(
        search_box("Find on the map", "NEAT1, miR-21-5p, ENSG…", "gene", GENE),
        controls.choice(query, "colour", "Colour by", _COLOURS),
        html.Div(
            search_box("GO term", "Such as spermatogenesis", "term", TERM), id="map-term-field", hidden=True
        ),
        html.Div(pasted, id="map-list-field", hidden=True),
        controls.choice(query, "map", "Layout", {"tsne": "t-SNE", "umap": "UMAP"}),
        controls.number(
            query,
            "neighbours",
            "Neighbours",
            None,
            "t-SNE’s perplexity, or UMAP’s neighbours. A new value takes a minute or two.",
        ),
    )
    stores = [
        controls.state(query, "gene"),
        controls.state(query, "term"),
        dcc.Store("map-clicked"),
        dcc.Store("map-partners"),
        dcc.Store("map-drawn"),
    ]
    left = html.Div(
        [
            tools,
            html.Div(id="map-message", className="note", role="status"),
            plot("map", None, interactive=True),
        ],
        className="card map",
    )
    return html.Div(
        [left, html.Aside(id="map-panel", className="card panel", **{"aria-live": "polite"}), *stores],
        className="explorer",
    )


@callback(
    Output(GRAPH, "figure"),
    Output("map-drawn", "data"),
    Output("map-message", "children"),
    Output("map-term-field", "hidden"),
    Output("map-list-field", "hidden"),
    *controls.inputs("map", "neighbours", "colour"),
    Input(TERM, "data"),
    Input("map-list", "n_blur"),
    *WHEN_DONE,
    State("map-list", "value"),
)
def draw(
    method: str,
    neighbours: int | None,
    colour: str,
    go_id: str,
    _blur: int,
    done: Any,
    _retry: int,
    pasted: str | None,
) -> tuple[Any, ...]:
    atlas, fields = open_atlas(), (colour != "term", colour != "list")
    try:
        settings = maps.Settings(method, neighbours)
        if not is_drawable(maps.is_ready(atlas, settings), "map", settings, done):
            return no_update, no_update, "", *fields
        figure, message = _coloured(atlas, MapFigure(atlas, settings), colour, go_id, pasted or "")
    except LnclensError as error:
        return no_update, no_update, problem(str(error)), *fields
    return figure, [method, neighbours], message, *fields


def _coloured(atlas: Atlas, figure: MapFigure, colour: str, go_id: str, pasted: str) -> tuple[Figure, str]:
    if colour == "term" and go_id:
        return figure.by_term(go_id), ""
    if colour == "list" and pasted.strip():
        hits = user_lists.hits(atlas, UserFile.from_bytes("Your list", pasted.encode()))
        missed = hits.matches["query"][hits.matches.gene < 0]
        return figure.by_list(hits.genes, "Your list"), user_lists.tally(hits.matches) + (
            f" Left out: {', '.join(missed[:20])}." if len(missed) else ""
        )
    return {"cluster": figure.by_cluster, "tissue": figure.by_tissue}.get(colour, figure.by_class)(), ""


clientside_callback(
    ClientsideFunction("lnclens", "pointClicked"),
    Output(GENE, "data"),
    Output("map-clicked", "data"),
    Input(GRAPH, "clickData"),
    prevent_initial_call=True,
)


@callback(
    Output("map-panel", "children"),
    Output("map-partners", "data"),
    Input(GENE, "data"),
    Input(GRAPH, "selectedData"),
)
def describe(name: str, selected: dict[str, Any] | None) -> tuple[Any, Any]:
    atlas = open_atlas()
    if selected and selected["points"] and ctx.triggered_id == GRAPH:
        genes = names.resolve(atlas, (point["text"] for point in selected["points"])).gene
        return map_panel.region(atlas, np.unique(genes[genes >= 0])), None
    if not name:
        return map_panel.welcome(atlas), None
    try:
        profile = Profile(atlas, names.find(atlas, name), map_panel.SHOWN)
    except LnclensError as error:
        return [problem(str(error)), *map_panel.welcome(atlas)], None
    linked = {row.gene: row.status for row in map_panel.leading(list(profile.partners.itertuples()), 6)}
    return map_panel.one_rna(profile), {"name": name, "gene": profile.gene, "partners": list(linked.items())}


@callback(
    Output(GRAPH, "figure", allow_duplicate=True),
    Input("map-partners", "data"),
    Input("map-drawn", "data"),
    State("map-clicked", "data"),
    prevent_initial_call=True,
)
def draw_partners(chosen: dict[str, Any] | None, drawn: list[Any] | None, clicked: str | None) -> Any:
    """Patches the lines in after the panel is filled, and leaves the points and the zoom alone."""
    if not drawn or (not chosen and ctx.triggered_id == "map-drawn"):
        return no_update
    figure, patch = MapFigure(open_atlas(), maps.Settings(*drawn)), Patch()
    overlay = (
        figure.annotations(chosen["gene"], pd.DataFrame(chosen["partners"], columns=["gene", "status"]))
        if chosen
        else figure.annotations()
    )
    patch["layout"].update(overlay)
    if chosen and chosen["name"] != clicked and (ranges := figure.around(chosen["gene"])):
        for axis, limits in zip(("xaxis", "yaxis"), ranges, strict=True):
            patch["layout"][axis].update({"range": limits, "autorange": False, "uirevision": chosen["name"]})
    return patch

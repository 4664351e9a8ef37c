"""The neighbourhood of a lncRNA in label propagation."""

from typing import Any

import dash_cytoscape as cyto
from dash import (
    ALL,
    ClientsideFunction,
    Input,
    Output,
    State,
    callback,
    clientside_callback,
    ctx,
    html,
    no_update,
)
from dash.development.base_component import Component

from core.atlas.load import Atlas, open_atlas
from core.errors import LnclensError
from core.evaluation.names import LITERATURE_PAIRS, POPULARITY
from core.lplnp.model import views_for
from core.queries import accuracy, added_pairs, coverage, examples, names, network, propagation
from dashboard.components import links
from dashboard.components.blocks import empty, heading, note, problem
from dashboard.components.controls import Controls, Query, toolbar
from dashboard.components.plot import download, figure_buttons
from dashboard.components.search import search_box
from dashboard.components.table import table_buttons
from dashboard.figures import network as figures

controls = Controls("network")
LNCRNA, EXPANDED = controls.state_id("lncrna"), controls.state_id("expanded")
_WEIGHTS = {name: view.weight for name, view in views_for(1, 1).items()}
_LIMIT = network.STEPS + 1


def layout(query: Query) -> Component:
    atlas = open_atlas()
    if not atlas.has("propagation/labels"):
        return empty(coverage.not_built(atlas, "propagation"))
    steps = {step: str(step) for step in range(0, network.STEPS, 2)} | {_LIMIT: "limit"}
    main = toolbar(
        search_box("lncRNA", "Name or id", "lncrna", LNCRNA),
        controls.slider(query, "step", "Watch the labels spread (iteration)", _LIMIT, steps, 1),
        controls.slider(
            query,
            "threshold",
            "Least score, as a share of the best",
            0,
            {0: "0", 0.5: "half", 1: "all"},
            0.05,
        ),
    )
    model = toolbar(
        controls.number(
            query, "alpha", "Spread (α)", None, "How far labels travel. By default each view has its own."
        ),
        controls.number(query, "neighbours", "Neighbours", None, "How many lncRNAs each is rebuilt from"),
        *(controls.number(query, name, f"Weight: {name}", weight) for name, weight in _WEIGHTS.items()),
    )
    graph = cyto.Cytoscape(
        "network-graph",
        layout={"name": "preset", "padding": 30},
        stylesheet=figures.STYLESHEET,
        style={},
        className="graph",
        responsive=True,
        minZoom=0.3,
        maxZoom=1.6,
        userZoomingEnabled=False,
    )
    legend = [
        html.Span(name, className=f"key {shape}", style={"--colour": colour})
        for name, colour, shape, *_ in (*figures.NODES.values(), *figures.EDGES.values())
    ]
    drawing = [html.Div(legend, className="legend"), graph, figure_buttons("graph", "network", "graphml")]
    hint = "Click a line for its reason, or a node to expand it. Width is weight."
    side = [
        html.Div(id="network-title"),
        html.P(hint, id="network-reason", className="callout", role="status"),
        html.Div(id="network-list"),
    ]
    top = [
        heading(
            "Network",
            "Which proteins a lncRNA binds, and how known pairs spread to it from its neighbours (LPLNP).",
        ),
        main,
        model,
        controls.state(query, "lncrna", names.addresses(atlas)[examples.lncrnas(atlas)[0]]),
        controls.state(query, "expanded"),
    ]
    body = html.Div(
        [html.Div(drawing, className="card"), html.Aside(side, className="card panel")],
        className="explorer free",
    )
    return html.Div([html.Div(top, className="card"), body], className="stack")


clientside_callback(
    ClientsideFunction("lnclens", "nodeTapped"),
    Output(EXPANDED, "data"),
    Input("network-graph", "tapNodeData"),
    Input(LNCRNA, "data"),
    State(EXPANDED, "data"),
    prevent_initial_call=True,
)
clientside_callback(
    ClientsideFunction("lnclens", "edgeTapped"),
    Output("network-reason", "children"),
    Input("network-graph", "tapEdgeData"),
    prevent_initial_call=True,
)


@callback(
    Output("network-graph", "elements"),
    Output("network-title", "children"),
    Output("network-list", "children"),
    Input(LNCRNA, "data"),
    Input(EXPANDED, "data"),
    Input("own-pairs", "data"),
    *controls.inputs("step", "threshold", "alpha", "neighbours", *_WEIGHTS),
)
def draw(
    name: str,
    expanded: str,
    own: Any,
    step: int,
    threshold: float,
    alpha: float | None,
    neighbours: int | None,
    *weights: float | None,
) -> tuple[Any, Any, Any]:
    atlas = open_atlas()
    try:
        chosen = tuple(
            default if weight is None else weight
            for weight, default in zip(weights, _WEIGHTS.values(), strict=True)
        )
        settings = propagation.Settings(
            alpha, neighbours, None if chosen == tuple(_WEIGHTS.values()) else chosen
        )
        opened = tuple(names.find_all(atlas, expanded.split(",")) if expanded else ())
        view = network.View(
            names.find_lncrna(atlas, name), opened, threshold, None if step == _LIMIT else step
        )
        own_pairs = added_pairs.checked(atlas, own["pairs"]) if own and own["atlas"] == atlas.id else None
        graph = network.neighbourhood(atlas, view, settings, own_pairs)
    except LnclensError as error:
        return [], problem(str(error)), None
    title = [
        html.H2(links.gene_link(atlas, view.lncrna)),
        None if own_pairs is None else note(f"With your {len(own_pairs):,} added pairs."),
    ]
    return figures.elements(atlas, graph), title, _listing(atlas, graph, view.lncrna)


def _listing(atlas: Atlas, graph: network.Graph, lncrna: int) -> list[Any]:
    """The graph again as text, for the keyboard and for screen readers."""
    edges = graph.edges.assign(
        source_name=atlas.labels[graph.edges.source], target_name=atlas.labels[graph.edges.target]
    )
    if edges.empty:
        return [empty("Nothing is known or predicted for this lncRNA with these settings.")]
    parts: list[Any] = []
    for kind in (network.PROPAGATED, network.FROM_CLIP, network.KNOWN):
        rows = edges[(edges.kind == kind) & (edges.source == lncrna)]
        parts += [html.H3(figures.EDGES[kind][0])] if len(rows) else []
        for row in rows.itertuples():
            expand = html.Button("Expand", **{"data-expand": names.addresses(atlas)[row.target]})
            parts.append(
                html.Details(
                    [
                        html.Summary(links.gene_link(atlas, row.target)),
                        html.Div([row.reason, ". ", expand], className="reason"),
                    ],
                    className="line",
                )
            )
    ours, popular = (
        accuracy.figure(atlas, LITERATURE_PAIRS, method, "AUPR") or 0 for method in ("LPLNP", POPULARITY)
    )
    caution = (
        "Propagated scores rank proteins and are no probabilities. The literature’s pairs are few: on "
        "them, propagation "
        f"{'beats' if ours > popular else 'does not beat'} listing the most popular proteins (AUPR "
        f"{ours:.3f} against {popular:.3f})."
    )
    return [
        *parts,
        note(caution),
        table_buttons(
            f"{atlas.labels[lncrna]} edges", edges[["source_name", "target_name", "kind", "score", "reason"]]
        ),
    ]


@callback(
    Output({"role": "graph-file", "name": "network"}, "data"),
    Input({"role": "save-graph", "name": "network", "format": ALL}, "n_clicks"),
    State("network-graph", "elements"),
    State({"role": "graph-width", "name": "network"}, "value"),
    State(LNCRNA, "data"),
    prevent_initial_call=True,
)
def save(clicks: list[int | None], elements: figures.Elements, width: str, name: str) -> Any:
    from dashboard.export.figures import render
    from dashboard.export.graphml import as_graphml

    if not any(clicks) or not elements:
        return no_update
    file_format = ctx.triggered_id["format"]
    content = (
        as_graphml(elements)
        if file_format == "graphml"
        else render(figures.printable(elements), file_format, int(width))
    )
    return download(f"{name} network", file_format, content)

"""The map's clusters, and what each is enriched in."""

from typing import Any

import numpy as np
from dash import (
    ClientsideFunction,
    Input,
    Output,
    callback,
    clientside_callback,
    dcc,
    html,
    no_update,
    set_props,
)
from dash.development.base_component import Component

from core.atlas.load import open_atlas
from core.dataset import LNCRNA
from core.evidence.libraries import LARGEST_SET, SIGNIFICANT, SMALLEST_SET
from core.queries import clusters, enrichment, maps, similar
from dashboard.components import links
from dashboard.components.blocks import columns, empty, heading, loading, note, or_problem, section
from dashboard.components.controls import Controls, Query, toolbar
from dashboard.components.enrichment import ADJUSTED_P, enrichment_result, term_address
from dashboard.components.job import WHEN_DONE, is_drawable
from dashboard.components.plot import plot
from dashboard.components.table import column, table, table_buttons
from dashboard.figures.map import MapFigure
from dashboard.figures.terms import dot_plot

controls = Controls("clusters")
CLUSTER = controls.state_id("cluster")
_COLUMNS = [
    column("cluster", "Cluster", number="d"),
    column("term", "Best term", link="page", grow=3),
    column("overlap", "Overlap", number="d", hint="The cluster’s genes that have the term"),
    ADJUSTED_P,
    column("lncrnas", "lncRNAs", number="d"),
    column("coding", "Coding", number="d"),
    column("next_terms", "Next terms", grow=2),
]


def layout(query: Query) -> Component:
    atlas = open_atlas()
    if not atlas.has("clusters/terms"):
        return empty(
            "This atlas has no map or no gene sets. An atlas made with `lnclens build` from fuller sources "
            "adds them."
        )
    top = [
        heading(
            "Clusters",
            "Groups of RNAs that lie together on the map, and what their coding genes have in common.",
        ),
        toolbar(
            controls.number(
                query, "k", "Clusters (k)", clusters.default_settings(atlas).k, "The rna2rna paper uses 2,000"
            ),
            controls.choice(query, "library", "Library", enrichment.library_names(atlas)),
        ),
        note(
            "GO terms and protein families helped to shape the map, so enrichment describes a cluster and "
            "does not validate it."
        ),
        controls.state(query, "cluster"),
        dcc.Store("clusters-drawn"),
    ]
    return html.Div(
        [html.Div(top, className="card"), loading("clusters-result"), loading("cluster-detail")],
        className="stack",
    )


@callback(Output("clusters-result", "children"), *controls.inputs("k", "library"), *WHEN_DONE)
@or_problem
def draw(k: int, library: str, done: Any, _retry: int) -> Any:
    atlas, settings = open_atlas(), clusters.Settings(k, library)
    if not is_drawable(clusters.is_ready(atlas, settings), "clusters", settings, done):
        return no_update
    rows = clusters.overview(atlas, settings)
    enriched = rows[rows.adjusted_p < SIGNIFICANT]
    best = enriched[enriched.lncrnas > 0].drop_duplicates("term").head(10)
    set_props("clusters-drawn", {"data": [k, library, int((best if len(best) else rows).cluster.iloc[0])]})
    options = {
        "rowSelection": {"mode": "singleRow", "checkboxes": False, "enableClickSelection": True},
        "paginationPageSize": 8,
    }
    listing = table(
        f"{k} clusters {library}",
        rows.assign(page=rows.term_id.fillna("").map(term_address)),
        _COLUMNS,
        rows.columns.drop("log_adjusted").tolist(),
        id="clusters-grid",
        options=options,
    )
    method = (
        f"Hypergeometric test of sets with {SMALLEST_SET} to {LARGEST_SET} genes, against the coding genes "
        "on the map that the library "
        f"annotates, adjusted by Benjamini-Hochberg within each cluster. {clusters.trust(atlas, k)}"
    )
    dots = dot_plot(best, [f"{row.cluster}: {row.term}" for row in best.itertuples()]) if len(best) else None
    return section(
        f"{len(enriched):,} of {len(rows):,} clusters are enriched at adjusted p < {SIGNIFICANT}",
        plot("cluster terms", dots) if dots else None,
        note("Click a row, or press Space on it, to see that cluster below."),
        listing,
        note(method),
    )


clientside_callback(
    ClientsideFunction("lnclens", "rowChosen"),
    Output(CLUSTER, "data"),
    Input("clusters-grid", "selectedRows", allow_optional=True),
    prevent_initial_call=True,
)


@callback(
    Output("cluster-detail", "children"),
    Input(CLUSTER, "data"),
    Input("clusters-drawn", "data"),
    prevent_initial_call=True,
)
@or_problem
def draw_cluster(chosen: str, drawn: list[Any]) -> Any:
    atlas, (k, library, best) = open_atlas(), drawn
    settings = clusters.Settings(k, library)
    if not clusters.is_ready(atlas, settings):
        return no_update
    number = int(chosen) if chosen.isdecimal() and 1 <= int(chosen) <= k else best
    genes = clusters.members(atlas, settings, number)
    lncrnas = genes[atlas.classes[genes] == LNCRNA]
    lncrnas = lncrnas[
        np.argsort([not similar.is_well_placed(atlas, gene) for gene in lncrnas], kind="stable")
    ]
    chips = [
        html.Span(
            [links.gene_link(atlas, gene), " *" if not similar.is_well_placed(atlas, gene) else ""],
            className="chip",
        )
        for gene in lncrnas[:40]
    ]
    members = html.Div(
        [
            html.H3(
                f"{len(lncrnas):,} lncRNAs among {len(genes):,} members"
                + (", the first 40" if len(lncrnas) > 40 else "")
            ),
            html.Div(chips, className="chips"),
            note("A * marks a lncRNA placed on little evidence, which inherits no term."),
            table_buttons(
                f"cluster {number} members", atlas.genes.take(genes)[["gene_id", "symbol", "class"]]
            ),
        ]
    )
    on_map = plot(
        f"cluster {number} map", MapFigure(atlas, maps.Settings()).overview(genes, f"Cluster {number}")
    )
    found = enrichment.enrichment(atlas, genes, enrichment.library(atlas, library))
    return section(
        f"Cluster {number}", columns(on_map, members), *enrichment_result(f"cluster {number} terms", found)
    )

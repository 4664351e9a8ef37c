"""A user's own lncRNA-protein pairs, added to the known ones for this browser tab only."""

from typing import Any

from dash import Input, Output, callback, dcc, html, set_props
from dash.development.base_component import Component

from core.atlas.load import open_atlas
from core.queries import added_pairs, examples
from core.queries.names import addresses
from dashboard.components import links, upload
from dashboard.components.blocks import empty, or_problem, section
from dashboard.components.table import column, table
from dashboard.tasks.frame import Task

TASK = Task("pairs", "My lncRNA-protein pairs", {"pairs from BioGRID": {"pairs": examples.pairs}})
_COLUMNS = [
    column("lncrna", "lncRNA", link="lncrna_page"),
    column("protein", "Protein", link="protein_page"),
    column("before", "Score before", number=".3f"),
    column("after", "Score after", number=".3f"),
    column("evidence", "Reason", grow=4, wrap=True),
]


def form() -> Component:
    return TASK.form(
        "Two columns, lncRNA and protein. They join the known pairs on the Network page until you close "
        "this tab; nobody else sees them.",
        upload.upload("pairs", "Pairs", "NEAT1\tFUS"),
        html.Div(html.Button("Forget my added pairs", id="pairs-forget"), className="actions"),
    )


@callback(TASK.result, TASK.run, *upload.states("pairs"), prevent_initial_call=True)
@or_problem
def analyse(_runs: int, *given: Any) -> Any:
    atlas = open_atlas()
    added = added_pairs.read(atlas, upload.required(*given))
    rows = added_pairs.changes(atlas, added.pairs)
    set_props("own-pairs", {"data": {"atlas": atlas.id, "pairs": added.pairs.tolist()}})
    for name, genes in (("lncrna_page", rows.gene), ("protein_page", rows.partner)):
        rows[name] = [links.gene_href(atlas, gene) for gene in genes]
    to_network = dcc.Link(
        "See them in the network", href=links.href("/network", lncrna=addresses(atlas)[added.pairs[0, 0]])
    )
    return [
        section(
            "What was read",
            html.P([added.in_words(), " ", to_network]),
            upload.name_report("names", added.matches),
        ),
        section(
            "What changed",
            table("changes", rows, _COLUMNS)
            if len(rows)
            else empty("No score rose: these pairs were known already."),
            method="LPLNP",
        ),
    ]


@callback(
    Output("pairs-result", "children", allow_duplicate=True),
    Input("pairs-forget", "n_clicks"),
    prevent_initial_call=True,
)
def forget(_clicks: int) -> Component:
    set_props("own-pairs", {"data": None})
    return empty("Your pairs are forgotten.")

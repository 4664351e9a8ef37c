"""New transcripts: their place on the map, and their partners."""

import time
from collections.abc import Callable
from typing import Any

from dash import Input, Output, callback, dcc, html, set_props
from dash.development.base_component import Component

from core.atlas.load import open_atlas
from core.inputs.fasta import LONGEST_IN_BROWSER, MOST_IN_BROWSER, read_transcripts
from core.queries import examples, maps, new_sequences, similar
from core.queries.rows import PARTNER_COLUMNS
from dashboard.components import links, upload
from dashboard.components.blocks import note, or_problem, scores_explained, section
from dashboard.components.job import background, progress_bar
from dashboard.components.plot import plot
from dashboard.components.table import column, table
from dashboard.figures.map import MapFigure
from dashboard.tasks.frame import Task
from dashboard.work import give_way

TASK = Task("transcripts", "New transcripts", {"four mouse lncRNAs": {"fasta": examples.transcripts}})
_QUERY = column("query", "Transcript")
_PARTNERS = [
    _QUERY,
    column("partner", "Partner", link="page", grow=1.5),
    column("kind", "Kind"),
    column("probability", "Probability", number=".1%"),
    column("lift", "Lift", number=".1f"),
    column("evidence", "Reason", grow=4, wrap=True),
]


def form() -> Component:
    return TASK.form(
        f"FASTA or one bare sequence: up to {MOST_IN_BROWSER:,} transcripts of up to "
        f"{LONGEST_IN_BROWSER // 1000} kb.",
        upload.upload("fasta", "Sequences", ">my transcript\nACGU…"),
        progress_bar("transcripts"),
        dcc.Store("transcripts-read"),
    )


@callback(TASK.result, TASK.run, *upload.states("fasta"), prevent_initial_call=True)
@or_problem
def check(_runs: int, *given: Any) -> None:
    """Refuses at once what cannot be used, before a job is started."""
    _read(given)
    set_props("transcripts-read", {"data": time.time()})


def _read(given: tuple[Any, ...]) -> dict[str, str]:
    return read_transcripts(upload.required(*given), MOST_IN_BROWSER, LONGEST_IN_BROWSER)


@callback(
    Output("transcripts-result", "children", allow_duplicate=True),
    Input("transcripts-read", "data"),
    *upload.states("fasta"),
    **background("transcripts"),
)
@or_problem
def analyse(set_progress: Callable[[tuple[str, str]], None], _checked: float, *given: Any) -> Any:
    give_way()
    atlas, transcripts = open_atlas(), _read(given)
    set_progress(("0.1", "placing on the map"))
    places, nearest = (new_sequences.places(atlas, transcripts), new_sequences.similar(atlas, transcripts, 5))
    set_progress(("0.3", "predicting partners"))
    partners = new_sequences.partners(atlas, transcripts)
    for rows in (partners, nearest):
        rows["page"] = [links.gene_href(atlas, gene) for gene in rows.gene]
    known = [
        html.Li([f"{row.query} matches ", links.gene_link(atlas, row.gene)])
        for row in places[places.gene >= 0].head(100).itertuples()
    ]
    alike = [
        _QUERY,
        column("name", "Similar lncRNA", link="page"),
        column("similarity", "Similarity", number=".2f"),
    ]
    return [
        section(
            "Already in the atlas",
            note("Their pages have better predictions, since they use expression too."),
            html.Ul(known),
        )
        if known
        else None,
        section(
            "Predicted partners",
            table("transcript partners", partners, _PARTNERS, PARTNER_COLUMNS),
            scores_explained(),
            method="from sequence alone",
        ),
        section(
            "On the map",
            html.P(new_sequences.ROUGH, className="callout"),
            plot("transcripts on the map", MapFigure(atlas, maps.Settings()).with_new(places)),
            table("similar lncRNAs", nearest, alike, similar.COLUMNS),
        ),
    ]

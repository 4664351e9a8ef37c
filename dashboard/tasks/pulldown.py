"""A lncRNA and the proteins from its pull-down."""

from typing import Any

from dash import State, callback, dcc, html
from dash.development.base_component import Component

from core.atlas.load import open_atlas
from core.queries import coverage, examples, names, pulldown, user_lists
from core.queries.rows import PARTNER_COLUMNS
from dashboard.components import links, upload
from dashboard.components.blocks import empty, note, or_problem, scores_explained, section
from dashboard.components.controls import toolbar
from dashboard.components.table import column, table
from dashboard.tasks.frame import Task

TASK = Task("pulldown", "Pull-down", {"PSPC1’s partners, as if pulled down": {"proteins": examples.proteins}})
_PROTEIN, _REASON = (
    column("partner", "Protein", link="page"),
    column("evidence", "Reason", grow=4, wrap=True),
)
_RANKED = [
    _PROTEIN,
    column("status", "Status"),
    column("probability", "Probability", number=".1%"),
    column("lift", "Lift", number=".1f"),
    _REASON,
]


def form() -> Component:
    atlas = open_atlas()
    bait = dcc.Input(atlas.labels[examples.lncrnas(atlas)[0]], id="pulldown-bait", maxLength=80)
    return TASK.form(
        "Ranks the proteins that came down with a lncRNA by what is known and predicted of each pair.",
        toolbar(html.Label([html.Span("The bait lncRNA"), bait], className="field wide")),
        upload.upload("proteins", "Proteins", "NONO, SFPQ, P35637…"),
    )


@callback(
    TASK.result,
    TASK.run,
    State("pulldown-bait", "value"),
    *upload.states("proteins"),
    prevent_initial_call=True,
)
@or_problem
def analyse(_runs: int, bait: str | None, *given: Any) -> Any:
    atlas = open_atlas()
    lncrna, hits = (names.find_lncrna(atlas, bait or ""), user_lists.hits(atlas, upload.required(*given)))
    rows = pulldown.rank(atlas, lncrna, hits.genes)
    rows["page"] = [links.gene_href(atlas, gene) for gene in rows.gene]
    ranked, apart = (rows[rows.status != pulldown.NOT_ASSESSED], rows[rows.status == pulldown.NOT_ASSESSED])
    return [
        section("What was read", html.P(hits.read.in_words()), upload.name_report("names", hits.matches)),
        section(
            f"Ranked for {atlas.labels[lncrna]}",
            table("pull-down ranked", ranked, _RANKED, PARTNER_COLUMNS)
            if len(ranked)
            else empty("None of these proteins could be assessed."),
            scores_explained(),
            note(coverage.of_partners(atlas, lncrna, "protein")),
        ),
        section(
            f"{len(apart):,} not assessed",
            table("pull-down not assessed", apart, [_PROTEIN, _REASON], PARTNER_COLUMNS),
        )
        if len(apart)
        else None,
    ]

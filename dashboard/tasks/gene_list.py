"""A list or a table of results: its hits on the map, its lncRNAs, and what it is enriched in."""

from typing import Any

from dash import ALL, Input, State, callback, ctx, dcc, html, no_update
from dash.development.base_component import Component

from core.atlas.load import Atlas, open_atlas
from core.inputs.gene_table import Choices, GeneList
from core.queries import enrichment, examples, leading, maps, user_lists
from dashboard.components import links, upload
from dashboard.components.blocks import columns, empty, note, or_problem, section
from dashboard.components.controls import group, number_field, toolbar
from dashboard.components.enrichment import enrichment_result
from dashboard.components.plot import plot
from dashboard.components.table import column, table
from dashboard.figures.map import MapFigure
from dashboard.tasks.frame import Task

TASK = Task(
    "list",
    "Gene list or result table",
    {
        "liver lncRNAs": {"genes": examples.liver_lncrnas, "sets": None},
        "a table from arthritis": {"genes": examples.result_table, "sets": None},
        "with my own gene sets": {"genes": examples.result_table, "sets": examples.gene_sets},
    },
)
_SHEET = [
    column("lncrna", "lncRNA", link="page", grow=1.5),
    column("top_tissue", "Top tissue", wrap=True),
    *(
        column(name, name.replace("_", " ").capitalize().replace("mirna", "miRNA"), grow=2, wrap=True)
        for name in ("known_proteins", "predicted_proteins", "predicted_mirnas", "predicted_functions")
    ),
]


def form() -> Component:
    libraries = enrichment.library_names(open_atlas())
    return TASK.form(
        "Names in any spelling, or a DESeq2, edgeR or limma table as CSV, TSV, TXT or XLSX.",
        columns(
            upload.upload("genes", "Genes", "NEAT1, MALAT1, ENSG00000229807…"),
            upload.upload("sets", "Your own gene sets (GMT, optional)", "Used in place of the library"),
        ),
        toolbar(
            group(
                "Library",
                dcc.RadioItems(
                    libraries,
                    next(iter(libraries), None),
                    inline=True,
                    id="list-library",
                    className="segments",
                ),
            )
        ),
    )


@callback(
    TASK.result,
    TASK.run,
    Input({"list-apply": ALL}, "n_clicks"),
    Input("list-library", "value"),
    State({"list-choice": ALL}, "value"),
    *upload.states("genes"),
    *upload.states("sets"),
    prevent_initial_call=True,
)
@or_problem
def analyse(runs: int | None, applied: list[int | None], library: str, chosen: list[Any], *given: Any) -> Any:
    is_new = ctx.triggered_id == "list-run"
    if not runs or not (is_new or any(applied) or ctx.triggered_id == "list-library"):
        return no_update
    atlas = open_atlas()
    hits = user_lists.hits(atlas, upload.required(*given[:3]), None if is_new else Choices(*chosen))
    parts = [
        section(
            "What was read",
            html.P(hits.read.in_words()),
            _choices(hits.read),
            upload.name_report("names", hits.matches),
        )
    ]
    if not len(hits.genes):
        return [*parts, empty("No hit is a gene of the atlas, so there is nothing to analyse.")]
    sets, of_sets = (
        user_lists.own_library(atlas, file)
        if (file := upload.given(*given[3:]))
        else (enrichment.library(atlas, library), None)
    )
    annotated = enrichment_result(
        "enrichment", enrichment.enrichment(atlas, hits.genes, sets, hits.background)
    )
    return [
        *parts,
        section(
            "On the map",
            plot("hits on the map", MapFigure(atlas, maps.Settings()).by_list(hits.genes, "Your hits")),
        ),
        *_of_lncrnas(atlas, hits),
        section(
            "Enrichment, from annotations",
            None if of_sets is None else upload.name_report("names in the sets", of_sets),
            *annotated,
            method="your gene sets" if sets.is_own else enrichment.library_names(atlas)[library],
        ),
    ]


def _choices(read: GeneList) -> Component | None:
    """In the order of `Choices`."""
    if not read.columns:
        return None

    def chooser(name: str, title: str, none: str = "") -> Component:
        options = [{"label": text or none, "value": text} for text in ([""] if none else []) + read.columns]
        return group(
            title,
            dcc.Dropdown(options, getattr(read.choices, name), id={"list-choice": name}, clearable=False),
            "wide",
        )

    return toolbar(
        chooser("id_column", "Genes"),
        chooser("p_column", "p-values", "None: every row is a hit"),
        number_field({"list-choice": "p_cutoff"}, "p below", read.choices.p_cutoff),
        chooser("fold_column", "log2 fold changes", "None"),
        number_field({"list-choice": "fold_cutoff"}, "Size at least", read.choices.fold_cutoff),
        html.Button("Apply", id={"list-apply": "choices"}),
    )


def _of_lncrnas(atlas: Atlas, hits: user_lists.Hits) -> list[Component]:
    if not len(lncrnas := hits.lncrnas(atlas)):
        return [note("No hit is a lncRNA.")]
    sheet = leading.sheet(atlas, lncrnas)
    shown = table(
        "lncRNA sheet",
        sheet.assign(page=[links.gene_href(atlas, gene) for gene in lncrnas]),
        [s for s in _SHEET if s["field"] in sheet],
        sheet.columns.drop("gene").tolist(),
    )
    predicted = enrichment_result(
        "predicted enrichment", leading.predicted_enrichment(atlas, lncrnas, hits.background)
    )
    return [
        section(f"Your {len(lncrnas):,} lncRNAs", shown),
        section("Enrichment of the lncRNAs, from predictions", *predicted),
    ]

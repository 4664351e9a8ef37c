"""One lncRNA's GO predictions, with the model's settings."""

from typing import Any

from dash import Input, Output, callback, html, no_update
from dash.development.base_component import Component

from core.atlas.load import open_atlas
from core.mprnmf.views import PAPER_VIEWS, VIEWS
from core.ontology import ASPECTS
from core.queries import coverage, examples, function_models, functions, names, terms
from core.queries.rows import FUNCTION_COLUMNS, PREDICTED
from dashboard.components import evidence_rows, links
from dashboard.components.blocks import (
    columns,
    empty,
    heading,
    loading,
    note,
    or_problem,
    scores_explained,
    section,
)
from dashboard.components.controls import Controls, Query, toolbar
from dashboard.components.job import WHEN_DONE, is_drawable
from dashboard.components.plot import plot
from dashboard.components.search import search_box
from dashboard.components.table import table_buttons
from dashboard.figures import terms as figures

controls = Controls("functions")
LNCRNA = controls.state_id("lncrna")
_TOP = 12


def layout(query: Query) -> Component:
    atlas = open_atlas()
    if not atlas.has("functions/model"):
        return empty(coverage.not_built(atlas, "functions"))
    main = toolbar(
        search_box("lncRNA", "Name or id", "lncrna", LNCRNA),
        controls.choice(
            query, "aspect", "Aspect", {aspect: name.capitalize() for aspect, name in ASPECTS.items()}
        ),
        controls.choice(query, "model", "Model", {"default": "Best (calibrated)", "plain": "Plain MPrNMF"}),
    )
    plain = toolbar(
        controls.number(
            query,
            "k",
            "Factors (k)",
            function_models.chosen_rank(atlas),
            "How many patterns of annotation to learn",
        ),
        controls.number(
            query,
            "alpha",
            "Pull of the links (α)",
            1,
            "How strongly a lncRNA and its linked genes are drawn together",
        ),
        controls.several(query, "views", "Evidence (views)", VIEWS, PAPER_VIEWS),
    )
    top = [
        heading(
            "Functions",
            "The GO terms that a lncRNA most likely has, from the annotated genes that it is linked to.",
        ),
        main,
        plain,
        note("Changing k, α or the views refits plain MPrNMF."),
        controls.state(query, "lncrna", names.addresses(atlas)[examples.lncrnas(atlas)[-1]]),
    ]
    return html.Div([html.Div(top, className="card"), loading("functions-result")], className="stack")


@callback(
    Output(controls.id("model"), "value"), *controls.inputs("k", "alpha", "views"), prevent_initial_call=True
)
def switch_to_plain(*_settings: Any) -> str:
    return "plain"


@callback(
    Output("functions-result", "children"),
    Input(LNCRNA, "data"),
    *controls.inputs("aspect", "model", "k", "alpha", "views"),
    *WHEN_DONE,
)
@or_problem
def draw(
    name: str, aspect: str, model: str, k: int, alpha: float, views: list[str], done: Any, _retry: int
) -> Any:
    atlas = open_atlas()
    lncrna = names.find_lncrna(atlas, name)
    plain = function_models.Settings(k, aspect, alpha, tuple(sorted(views))) if model == "plain" else None
    if not is_drawable(
        not plain or function_models.refit.stored(atlas, plain) is not None, "functions", plain, done
    ):
        return no_update
    rows, label = functions.functions(atlas, lncrna, aspect, _TOP, plain), atlas.labels[lncrna]
    predicted, remark = rows[rows.status == PREDICTED], functions.note(atlas, lncrna, rows)
    listing = section(
        links.gene_link(atlas, lncrna),
        evidence_rows.known_terms(rows),
        evidence_rows.function_rows(atlas, rows, linked=False),
        note(remark) if len(predicted) else empty(remark),
        scores_explained() if len(predicted) and not plain else None,
        table_buttons(f"{label} functions", rows[FUNCTION_COLUMNS + (["score"] if plain else [])])
        if len(rows)
        else None,
        method=f"plain MPrNMF, k = {k}, α = {alpha:g}" if plain else functions.METHOD,
    )
    if predicted.empty:
        return listing
    tree = figures.ontology(*terms.graph(atlas, predicted.go_id.head(8).tolist()))
    charts = (
        section("At a glance", plot(f"{label} function chart", figures.predictions(predicted))),
        section("Where the first terms lie in GO", plot(f"{label} GO graph", tree)),
    )
    return [listing, columns(*charts)]

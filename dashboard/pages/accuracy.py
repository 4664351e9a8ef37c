"""How well each kind of prediction does, from the atlas's own evaluation."""

from typing import Any

import pandas as pd
from dash import html
from dash.development.base_component import Component

from core.atlas.load import Atlas, open_atlas
from core.evaluation import names
from core.queries import accuracy, clusters
from dashboard.components import links
from dashboard.components.blocks import columns, empty, heading, note, section
from dashboard.components.controls import Query
from dashboard.components.plot import plot
from dashboard.components.table import table_buttons
from dashboard.figures.curves import curves

# The title, the method, the tests whose curves are drawn, and how the topic's other tests begin.
_TOPICS = {
    "proteins": ("Protein partners", "CLIP model and LPLNP", [names.CLIP_LNCRNAS], ("CLIP", "Literature")),
    "functions": (
        "Functions",
        "MPrNMF",
        [names.HELD_OUT + names.THINNED, names.SETTINGS],
        (names.HELD_OUT, names.BY_BAND),
    ),
    "mirnas": ("miRNA partners", "rna2rna and seed sites", [names.MIRNAS_OF_UNSEEN], ()),
    "mrnas": ("mRNA partners", "rna2rna", [names.MRNAS_OF_UNSEEN], ()),
}
_MEASURES = (
    "Precision is the share of predictions that the source reports, and recall the share of its pairs that "
    "are found. AP, MAP and "
    "AUPR sum up that trade-off, and Fmax is its best point: higher is better. An AUROC of 0.5 is chance. "
    "ECE is how far "
    "probabilities are off, on average: lower is better. No source is complete, so true precision is likely "
    "higher."
)


def layout(query: Query) -> Component:
    atlas = open_atlas()
    top = [
        heading(
            "Accuracy",
            "Every figure is measured on data that the model had not seen, beside what popularity alone "
            "achieves.",
        ),
        note(_MEASURES),
    ]
    topics = [_topic(atlas, topic) for topic in _TOPICS]
    return html.Div(
        [
            html.Div([*top, table_buttons("accuracy", accuracy.figures(atlas))], className="card"),
            *topics,
            _clusters(atlas),
            _sources(atlas),
        ],
        className="stack",
    )


def _topic(atlas: Atlas, topic: str) -> Component:
    title, method, drawn, others = _TOPICS[topic]
    figures, points = accuracy.figures(atlas), accuracy.curves(atlas)
    if topic not in accuracy.headlines(atlas):
        return section(title, empty("This atlas was built without the data to measure this."), method=method)
    plots = [
        html.Div([html.H3(f"{curve[0].upper()}{curve[1:]}"), plot(f"{title} {curve}", curves(rows, curve))])
        for (_, curve), rows in points[points.test.isin(drawn)].groupby(["test", "curve"], sort=False)
    ]
    rest = (
        figures[figures.test.str.startswith(others) & (figures.test != drawn[0])] if others else figures[:0]
    )
    more = html.Details([html.Summary("More tests"), *_tables(rest)], className="fold") if len(rest) else None
    return section(
        title,
        html.P(accuracy.headlines(atlas)[topic], className="callout"),
        columns(*plots),
        *_tables(figures[figures.test == drawn[0]]),
        more,
        method=method,
    )


def _clusters(atlas: Atlas) -> Component | None:
    if not atlas.has("clusters/terms"):
        return None
    counts, figures = clusters.stored_counts(atlas), accuracy.figures(atlas)
    rows = figures[figures.test.isin([names.clusters_test(k) for k in counts])]
    return section(
        "Clusters",
        html.P(
            clusters.trust(atlas, counts[0]).replace("Such a term", "A cluster’s term"), className="callout"
        ),
        *_tables(rows),
        method="rna2rna",
    )


def _tables(figures: pd.DataFrame) -> list[Component]:
    return [_table(str(test), accuracy.by_method(rows)) for test, rows in figures.groupby("test", sort=False)]


def _table(caption: str, rows: pd.DataFrame) -> Component:
    def cell(value: Any) -> Component:
        number = isinstance(value, float | int)
        text = (
            ("" if pd.isna(value) else f"{value:,.0f}" if value >= 1 else f"{value:.3f}")
            if number or value is pd.NA
            else value
        )
        return html.Td(text, className="number" if number else "")

    head = html.Thead(
        html.Tr(
            [
                html.Th(name, className="number" if pd.api.types.is_numeric_dtype(rows[name]) else "")
                for name in rows
            ]
        )
    )
    body = html.Tbody(
        [html.Tr([cell(value) for value in row]) for row in rows.astype(object).itertuples(index=False)]
    )
    return html.Div(html.Table([html.Caption(caption), head, body]), className="scroll", tabIndex="0")


def _sources(atlas: Atlas) -> Component:
    rows, manifest = accuracy.sources(atlas), atlas.manifest
    rows["source"] = pd.Series(
        [links.outside(row.source, row.homepage) for row in rows.itertuples()], dtype=object
    )
    shown = rows[["source", "release", "licence", "status", "matched", "dropped"]].replace(
        {"dropped": {0: pd.NA}}
    )
    caption = (
        f"Atlas “{manifest['recipe']}” {manifest['id']}, built by lnclens {manifest['lnclens']} with seed "
        f"{manifest['seed']}"
    )
    return section(
        "Sources",
        _table(caption, shown),
        note(
            "“Learned from” means that the models were trained on the source, but its rows may not be "
            "passed on. `lnclens build` makes an atlas that holds them."
        ),
    )

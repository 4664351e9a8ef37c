"""One GO term, and the lncRNAs that most likely have it."""

from dash import dcc, html
from dash.development.base_component import Component

from core.atlas.load import open_atlas
from core.ontology import ASPECTS
from core.queries import terms
from core.queries.rows import KNOWN
from dashboard.components import evidence_rows, links
from dashboard.components.blocks import empty, note, scores_explained, section
from dashboard.components.table import table_buttons


def layout(name: str) -> Component:
    atlas = open_atlas()
    term = terms.term(atlas, name)
    rows = terms.lncrnas_of(atlas, term.go_id, 30)
    amigo = links.outside("AmiGO", f"https://amigo.geneontology.org/amigo/term/{term.go_id}")
    on_map = dcc.Link(
        "Colour the map by it", href=links.href("/", colour="term", term=term.go_id), className="button"
    )
    head = [
        html.Div(
            [html.H1(term["name"]), on_map if (rows.status != KNOWN).any() else None], className="title"
        ),
        note(f"{term.go_id} · {ASPECTS.get(term.aspect, '')} · ", amigo),
    ]
    for title, related in zip(("Broader: ", "Narrower: "), terms.relatives(atlas, term.go_id), strict=True):
        if len(related):
            head.append(
                html.P(
                    [
                        title,
                        *links.listed(
                            [links.term_link(row.go_id, row.name) for row in related.head(15).itertuples()],
                            " · ",
                        ),
                    ]
                )
            )
    known = [
        html.Span(links.gene_link(atlas, gene), className="chip") for gene in rows.gene[rows.status == KNOWN]
    ]
    predicted = [
        evidence_rows.predicted_row(
            links.gene_link(atlas, row.gene), row, evidence_rows.genes_behind(atlas, row.genes)
        )
        for row in rows[rows.status != KNOWN].itertuples()
    ]
    listing = section(
        "lncRNAs",
        html.Div([html.H3("Known"), html.Div(known, className="chips")]) if known else None,
        evidence_rows.ranked(predicted) if predicted else None,
        (note if predicted else empty)(terms.note(atlas, term.go_id)),
        scores_explained() if predicted else None,
        table_buttons(f"{term.go_id} lncRNAs", rows[terms.COLUMNS]) if len(rows) else None,
        method="MPrNMF with a learned model",
    )
    return html.Div([html.Div(head, className="card"), listing], className="stack")

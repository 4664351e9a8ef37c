"""Lists of known and predicted rows. Each opens to its reason or its source."""

from typing import Any

import pandas as pd
from dash import html
from dash.development.base_component import Component

from core.atlas.load import Atlas
from core.queries.rows import KNOWN, PREDICTED, counted
from core.rna2rna.sites import SITE_TYPES
from dashboard import wording
from dashboard.components import links
from dashboard.components.table import column, grid

_KNOWN_SHOWN = 40


def ranked(rows: list[Component], second: str = "Probability") -> Component:
    titles = [
        html.Span("Predicted"),
        html.Span(second, title=wording.SCORES["Probability"]),
        html.Span("Lift" if second != "Rank" else "", title=wording.SCORES["Lift"]),
    ]
    return html.Div([html.Div(titles, className="row head"), *rows], className="rows")


def predicted_row(name: Any, row: Any, *more: Any, rank: int = 0) -> Component:
    """A row that is not calibrated shows its `rank`."""
    calibrated = not pd.isna(row.probability)
    bar = {"--share": f"{row.probability:.1%}"} if calibrated else None
    cells = [
        html.Span(name),
        html.Span(
            wording.percent(row.probability) or str(rank), className="bar" if calibrated else "", style=bar
        ),
        html.Span(wording.times(row.lift)),
    ]
    return html.Details(
        [
            html.Summary(cells, className="row"),
            html.Div([f"{row.evidence}. Method: {row.method}.", *more], className="reason"),
        ]
    )


def partner_rows(atlas: Atlas, rows: pd.DataFrame, sites: pd.DataFrame | None = None) -> Component | None:
    drawn = []
    for row in rows[rows.status == PREDICTED].itertuples():
        name, more = [links.gene_link(atlas, row.gene)], []
        if family := getattr(row, "family", []):
            name.append(f" +{len(family)} with its seed")
            more.append(
                html.Div(
                    ["The same seed: ", *links.listed([links.gene_link(atlas, mirna) for mirna in family])]
                )
            )
        if sites is not None:
            own = sites[sites.partner == row.gene].dropna().sort_values(["type", "run"], ascending=False)
            more += [_pairing(site) for site in own.head(6).itertuples()]
        drawn.append(predicted_row(name, row, *more))
    return ranked(drawn) if drawn else None


def _pairing(site: Any) -> Component:
    transcript, marks, mirna = site.pairing
    return html.Pre(
        f"5′ {transcript} 3′  {SITE_TYPES[site.type]} at {site.position}\n   {marks}\n3′ {mirna} 5′  miRNA"
    )


def function_rows(atlas: Atlas, rows: pd.DataFrame, *, linked: bool = True) -> Component | None:
    """Without `linked`, a reason is text alone, which is quicker to draw."""
    drawn = []
    for rank, row in enumerate(rows[rows.status == PREDICTED].itertuples(), 1):
        name = [
            links.term_link(row.go_id, row.term),
            f" +{len(row.folded)} related" if row.folded else "",
            " (broad)" if not row.specific else "",
        ]
        related = links.listed([links.term_link(*term) for term in row.folded[:8]]) if linked else []
        more = [
            genes_behind(atlas, row.genes) if linked else None,
            html.Div(["Folded under it: ", *related]) if related else None,
        ]
        drawn.append(predicted_row(name, row, *filter(lambda part: part is not None, more), rank=rank))
    return ranked(drawn, "Rank" if rows.probability.isna().all() else "Probability") if drawn else None


def genes_behind(atlas: Atlas, genes: list[int]) -> Component | None:
    return (
        html.Div(["Genes: ", *links.listed([links.gene_link(atlas, gene) for gene in genes[:6]])])
        if genes
        else None
    )


def known_terms(rows: pd.DataFrame) -> Component | None:
    known = [
        html.Span(
            links.term_link(row.go_id, row.term), className="chip", title=f"{row.method}. {row.evidence}"
        )
        for row in rows[rows.status == KNOWN].itertuples()
    ]
    if len(known) > 8:
        known[8:] = [
            html.Details(
                [html.Summary(f"{len(known) - 8} more"), html.Div(known[8:], className="chips")],
                className="fold",
            )
        ]
    return html.Div([html.H3("Known"), html.Div(known, className="chips")]) if known else None


def known_partners(atlas: Atlas, rows: pd.DataFrame) -> Component | None:
    """The well supported by name; the weak grades, and any long tail, folded away."""
    known = rows[rows.status == KNOWN]
    if known.empty:
        return None
    homepages = {source["name"]: source["homepage"] for source in atlas.manifest["sources"]}
    shown = known[~known.weak].head(_KNOWN_SHOWN)
    parts = [html.H3("Known")]
    for (support, method), group in shown.groupby(["support", "method"], sort=False):
        sources = links.listed([links.outside(name, homepages[name]) for name in group.sources.iloc[0]])
        chips = [
            html.Span(
                [links.gene_link(atlas, row.gene), *_papers(row.papers)], className="chip", title=method
            )
            for row in group.itertuples()
        ]
        parts += [
            html.Div(chips, className="chips"),
            html.P([f"{support.capitalize()}, from ", *sources], className="note source"),
        ]
    if len(rest := known.drop(shown.index)):
        rest = rest.assign(
            page=[links.gene_href(atlas, gene) for gene in rest.gene],
            source=[
                _pubmed(row.papers) if row.papers else homepages[row.sources[0]] for row in rest.itertuples()
            ],
        )
        specs = [
            column("partner", "Partner", link="page"),
            column("support", "Support"),
            column("evidence", "Source and papers", link="source", grow=3),
        ]
        title = f"{len(rest):,} {'more' if len(shown) else 'known'}" + (
            ", with weaker support" if rest.weak.all() else ""
        )
        parts.append(html.Details([html.Summary(title), grid(rest, specs)], className="fold"))
    return html.Div(parts)


def _pubmed(papers: list[int]) -> str:
    return f"https://pubmed.ncbi.nlm.nih.gov/?term={','.join(map(str, papers[:100]))}"


def _papers(papers: list[int]) -> list[Any]:
    return [links.outside(counted(len(papers), "paper"), _pubmed(papers))] if papers else []

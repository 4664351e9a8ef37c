"""What stands beside the map: a welcome, one RNA in brief, or a lassoed region."""

from typing import Any

import numpy as np
import pandas as pd
from dash import dcc, html

from core.atlas.load import Atlas
from core.dataset import LNCRNA, MIRNA, MRNA
from core.queries import enrichment, examples, functions, similar
from core.queries.names import addresses
from core.queries.rows import KNOWN, PREDICTED
from dashboard import wording
from dashboard.components import links
from dashboard.components.blocks import empty, note
from dashboard.components.enrichment import term_address
from dashboard.components.table import table_buttons
from dashboard.profile import TITLES, Profile

SHOWN = 4
_KEY = (
    "Dark names and solid lines are known. A percentage is the chance that a source of the same kind "
    "would report a prediction."
)


def welcome(atlas: Atlas) -> list[Any]:
    counts = [f"{len(atlas.data.of_class(rna_class)):,}" for rna_class in (LNCRNA, MIRNA, MRNA)]
    buttons = [
        html.Button(atlas.labels[gene], **{"data-choose": addresses(atlas)[gene]})
        for gene in examples.lncrnas(atlas)
    ]
    return [
        html.H1("What does this lncRNA bind, and what does it do?"),
        html.P(
            "Look up any human long non-coding RNA for its known and predicted partners and functions, with "
            "how far to trust each."
        ),
        html.H3("Search, click a point, or try one"),
        html.Div(buttons, className="chips"),
        html.H3("The map"),
        html.P(
            (
                "{} lncRNAs, {} miRNAs and {} coding genes lie close together when they share expression, "
                "annotation and partners."
            ).format(*counts)
        ),
        note(
            "Scroll to zoom and drag to move. The lasso, at the map’s top right, tells what a region has in "
            "common."
        ),
        html.P(
            [
                dcc.Link("Bring your own list", href=links.href("/analyze")),
                " · ",
                dcc.Link("How accurate is this?", href=links.href("/accuracy")),
            ]
        ),
    ]


def one_rna(profile: Profile) -> list[Any]:
    atlas, gene = profile.atlas, profile.gene
    about = [atlas.genes.description[gene] or atlas.ids[gene]]
    if not similar.is_well_placed(atlas, gene):
        about.append(similar.note(atlas, gene))
    full_page = dcc.Link("Full page →", href=links.gene_href(atlas, gene), className="button")
    parts = [html.H1([profile.name, full_page]), note(". ".join(about))]
    partners = list(profile.partners.itertuples())
    for kind in profile.kinds:
        rows = [row for row in partners if row.kind == kind]
        chips = [
            _chip(row.partner, links.gene_href(atlas, row.gene), row) for row in leading(rows, 2 * SHOWN)
        ]
        parts += _brief(TITLES[kind], rows, chips, "" if rows else profile.coverage(kind))
    rows = list(profile.functions.itertuples())
    chips = [_chip(row.term, links.term_href(row.go_id), row) for row in leading(rows, 2)]
    parts += _brief("Functions", rows, chips, "" if rows else functions.note(atlas, gene, profile.functions))
    return [*parts, note(_KEY)]


def leading(rows: list[Any], known: int) -> list[Any]:
    """The first few well-supported known rows, and the predicted ones."""
    strong = [row for row in rows if row.status == KNOWN and not getattr(row, "weak", False)]
    return strong[:known] + [row for row in rows if row.status == PREDICTED]


def _chip(name: str, address: str, row: Any) -> Any:
    """One component, which keeps the panel quick. The style sheet adds the percentage."""
    chance = {"--chance": f'"{wording.percent(row.probability)}"'}
    return dcc.Link(name, href=address, className=f"chip {row.status}", title=row.evidence, style=chance)


def _brief(title: str, rows: list[Any], chips: list[Any], if_none: str) -> list[Any]:
    known = sum(row.status == KNOWN for row in rows)
    listing = html.Div(chips, className="chips") if chips else note(if_none or "Only weakly supported ones.")
    return [html.H3(f"{title} · {known:,} known" if known else title), listing]


def region(atlas: Atlas, genes: np.ndarray) -> list[Any]:
    counts = pd.Series(atlas.classes[genes]).replace(MRNA, "coding").value_counts()
    parts = [
        html.H1(f"{len(genes):,} RNAs"),
        note(", ".join(f"{count:,} {name}" for name, count in counts.items())),
    ]
    for name, title in list(enrichment.library_names(atlas).items())[:1]:
        found = enrichment.enrichment(atlas, genes, enrichment.library(atlas, name))
        best = [
            html.Li(
                [
                    html.A(
                        row.term, href=term_address(row.term_id) or None, target="_blank", rel="noreferrer"
                    ),
                    f" ({row.overlap} of {row.size}; adjusted p {row.adjusted_p:.1g})",
                ]
            )
            for row in found[found.adjusted_p < 0.05].head(6).itertuples()
        ]
        parts += [
            html.H3(f"Enriched in {title}"),
            html.Ul(best) if best else empty("No term reaches an adjusted p below 0.05."),
        ]
        parts += [
            note(found.attrs["background"]),
            table_buttons("region enrichment", found[enrichment.COLUMNS].head(500)),
        ]
    first = genes[np.argsort(atlas.classes[genes] != LNCRNA, kind="stable")][:30]
    members = atlas.genes.take(genes)[["gene_id", "symbol", "class"]]
    chips = [html.Span(links.gene_link(atlas, gene), className="chip") for gene in first]
    return [
        *parts,
        html.H3("Members" if len(genes) <= 30 else "The first 30 members"),
        html.Div(chips, className="chips"),
        table_buttons("region members", members),
    ]

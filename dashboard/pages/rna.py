"""One gene or miRNA, in full."""

from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from core.atlas.load import Atlas, open_atlas
from core.dataset import MIRNA, OTHER
from core.queries import clusters, coverage, expression, functions, locus, names, similar, summary
from core.queries.rows import FUNCTION_COLUMNS, PARTNER_COLUMNS, PREDICTED, in_words
from dashboard.components import evidence_rows, links
from dashboard.components.blocks import columns, empty, heading, note, scores_explained, section
from dashboard.components.plot import plot
from dashboard.components.table import table_buttons
from dashboard.profile import TITLES, Profile

_METHODS = {"protein": "CLIP model and LPLNP", "mirna": "rna2rna and seed sites", "mrna": "rna2rna"}


def layout(name: str) -> Component:
    atlas = open_atlas()
    found = names.lookup(atlas, [name])
    if len(found) > 1 or found.status[0] == "unknown" or found["class"][0] == OTHER:
        return _choices(atlas, name, found)
    profile = Profile(atlas, int(found.gene[0]))
    partners = [_partners(profile, kind) for kind in profile.kinds]
    parts = [
        _head(profile, found.note[0]),
        columns(_expression(profile), _locus(profile)),
        scores_explained(),
        *partners,
        _functions(profile),
        _similar(profile),
    ]
    return html.Div(parts, className="stack")


def _choices(atlas: Atlas, name: str, found: Any) -> Component:
    if len(found) > 1:
        title, text, genes = (
            f"Which “{name}” do you mean?",
            "This name is used for more than one gene.",
            found.gene.tolist(),
        )
    elif found.status[0] == "unknown":
        title, text, genes = (
            f"No gene called “{name}”",
            f"It is {found.note[0]}.",
            names.similar_names(atlas, name, 6),
        )
    else:
        title, text = (
            atlas.labels[found.gene[0]],
            f"It is {found.note[0]}. lnclens covers lncRNAs, mature miRNAs and coding genes.",
        )
        genes = names.similar_names(atlas, name, 4)
    rows = atlas.genes.take(genes)
    options = [
        html.Li([links.gene_link(atlas, row.Index), f" · {row.biotype} · {row.description or row.gene_id}"])
        for row in rows.itertuples()
    ]
    return html.Div([heading(title, text), html.Ul(options, className="choices")], className="card")


def _head(profile: Profile, remark: str) -> Component:
    atlas, gene = profile.atlas, profile.gene
    aliases = summary.other_names(atlas, gene)
    identity = [
        atlas.genes.description[gene],
        atlas.ids[gene],
        f"also {in_words(aliases, 6)}" if aliases else "",
        remark and f"found from {remark}",
    ]
    address, actions = names.addresses(atlas)[gene], []
    if gene in similar.placed_genes(atlas):
        actions.append(dcc.Link("Show on the map", href=links.href("/", gene=address), className="button"))
    if profile.is_lncrna:
        actions += [
            dcc.Link("Network", href=links.href("/network", lncrna=address), className="button"),
            html.A(
                "Download report",
                href=links.href(f"/report/{atlas.ids[gene]}"),
                download="",
                className="button primary",
            ),
        ]
    outside = [links.outside(title, url) for title, url in summary.links(atlas, gene).items()]
    return html.Div(
        [
            html.Div([html.H1(profile.name), html.Div(actions, className="actions")], className="title"),
            note(" · ".join(filter(None, identity)), " · ", *links.listed(outside, " · ")),
            html.P(profile.summary, className="summary"),
            note(coverage.left_out(atlas, "interactions")),
        ],
        className="card",
    )


def _expression(profile: Profile) -> Component | None:
    atlas, gene, figure = profile.atlas, profile.gene, profile.expression_figure()
    if atlas.classes[gene] == MIRNA:
        return None
    if figure:
        return section(
            "Expression",
            plot(f"{profile.name} expression", figure),
            note("Its highest tissues. One that is not shown is lower, and need not be zero."),
        )
    text = expression.sentence(atlas, gene) or "No tissue atlas here detects it."
    return section("Expression", empty(text), note(coverage.left_out(atlas, "expression")))


def _locus(profile: Profile) -> Component | None:
    if profile.atlas.classes[profile.gene] == MIRNA:
        return None
    if not (figure := profile.locus_figure()):
        return section(
            "Locus and neighbours",
            empty("The atlas has no position for this gene. Ensembl, linked above, shows its locus."),
        )
    near = locus.neighbours(profile.atlas, profile.gene).iloc[1:]
    names_of = [
        html.Span([links.gene_link(profile.atlas, row.gene), f" ({locus.gap_in_words(row.gap)})"])
        for row in near.itertuples()
    ]
    return section(
        "Locus and neighbours", plot(f"{profile.name} locus", figure), note(*links.listed(names_of))
    )


def _partners(profile: Profile, kind: str) -> Component:
    rows, with_sites = profile.of_kind(kind), kind == "mirna" and profile.is_lncrna
    predicted = evidence_rows.partner_rows(profile.atlas, rows, profile.sites if with_sites else None)
    known = evidence_rows.known_partners(profile.atlas, rows)
    if with_sites and (figure := profile.sites_figure()):
        drawn = (
            "Open a row for its pairing."
            if profile.sites.pairing.notna().any()
            else "An atlas with the sequences also draws each pairing."
        )
        known = html.Div(
            [
                plot(f"{profile.name} miRNA sites", figure),
                note(f"An 8mer is the strongest kind of site, a 6mer the weakest. {drawn}"),
                known,
            ]
        )
    if known is None:
        known = empty("No source in this atlas reports one.")
    return section(
        TITLES[kind],
        known if predicted is None else columns(known, predicted),
        note(profile.coverage(kind)),
        table_buttons(f"{profile.name} {TITLES[kind].lower()}", rows[PARTNER_COLUMNS]) if len(rows) else None,
        method=_METHODS.get(kind, "") if profile.is_lncrna else "",
        id=f"partners-{kind}",
    )


def _functions(profile: Profile) -> Component | None:
    atlas, rows = profile.atlas, profile.functions
    if rows.empty and not profile.is_lncrna:
        return None
    more = dcc.Link(
        "Other aspects and settings",
        href=links.href("/functions", lncrna=names.addresses(atlas)[profile.gene]),
    )
    has_predictions = (rows.status == PREDICTED).any()
    return section(
        "Functions",
        evidence_rows.known_terms(rows),
        evidence_rows.function_rows(atlas, rows),
        (note if has_predictions else empty)(
            functions.note(atlas, profile.gene, rows), " ", more if has_predictions else None
        ),
        table_buttons(f"{profile.name} functions", rows[FUNCTION_COLUMNS]) if len(rows) else None,
        method="MPrNMF with a learned model" if profile.is_lncrna else "GO biological process",
        id="functions",
    )


def _similar(profile: Profile) -> Component:
    atlas, gene = profile.atlas, profile.gene
    rows = similar.similar(atlas, gene, 12)
    chips = [
        html.Span(
            [links.gene_link(atlas, row.gene), f" {row.similarity:.2f}"],
            className="chip",
            title=row.description,
        )
        for row in rows.itertuples()
    ]
    parts = [html.Div(chips, className="chips"), note(similar.note(atlas, gene))]
    if cluster := clusters.cluster_of(atlas, gene):
        parts.append(
            html.P(
                [
                    dcc.Link(f"Cluster {cluster[0]}", href=links.href("/clusters", cluster=cluster[0])),
                    ". ",
                    cluster[1],
                ]
            )
        )
    return section(
        "Similar RNAs",
        *parts,
        table_buttons(f"{profile.name} similar", rows[similar.COLUMNS]) if len(rows) else None,
        method="rna2rna",
    )

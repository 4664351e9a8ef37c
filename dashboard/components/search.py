"""The search box. `assets/search.js` drives it, from the suggestions that `suggest` gives."""

import json
from typing import Any, Literal

from dash import dcc, html
from dash.development.base_component import Component

from core.atlas.load import Atlas
from core.dataset import OTHER
from core.queries import names, terms
from dashboard.components.links import gene_href, href, term_href

Scope = Literal["all", "gene", "lncrna", "term"]


def search_box(
    title: str, placeholder: str, scope: Scope = "all", target: dict[str, str] | str | None = None
) -> Component:
    """A choice opens its page, or is put in the `target` store."""
    field = dcc.Input(
        type="search",
        placeholder=placeholder,
        debounce=True,
        autoComplete="off",
        spellCheck=False,
        maxLength=80,
    )
    data: dict[str, Any] = {
        "data-scope": scope,
        "data-target": json.dumps(target),
        "data-source": href("/suggest"),
    }
    return html.Div(
        [html.Label([html.Span(title), field]), html.Div(role="listbox", hidden=True)],
        className="search field",
        role="search",
        **data,
    )


def suggest(atlas: Atlas, text: str, scope: str) -> dict[str, Any]:
    """`options` to list, and whether the first is `exact`: the one thing that the text means."""
    text, options, exact = text.strip()[:80], [], False
    if text and scope != "term":
        found = names.completions(atlas, text, lncrnas_only=scope == "lncrna")
        exact = found.exact.sum() == 1
        for row in found.itertuples():
            name, rna_class = atlas.labels[row.gene], atlas.classes[row.gene]
            details = [
                atlas.genes.biotype[row.gene]
                if rna_class == OTHER
                else rna_class.replace("mRNA", "coding gene"),
                f"also {row.key}"
                if row.key and row.key not in name.upper()
                else atlas.genes.description[row.gene],
                atlas.ids[row.gene] if names.addresses(atlas)[row.gene] != name else "",
            ]
            value = None if rna_class == OTHER else names.addresses(atlas)[row.gene]
            options.append(
                {
                    "label": name,
                    "detail": " · ".join(filter(None, details)),
                    "value": value,
                    "href": gene_href(atlas, row.gene),
                }
            )
    if len(text) >= 3 and scope != "lncrna":
        for row in terms.search(atlas, text, 8 if scope == "term" else 4).itertuples():
            exact |= not options and text.lower() in (row.go_id.lower(), row.name.lower())
            value = row.go_id if scope == "term" else None
            options.append(
                {"label": row.name, "detail": row.go_id, "value": value, "href": term_href(row.go_id)}
            )
    return {
        "options": options,
        "exact": bool(exact or (scope == "term" and options)),
        "otherwise": href("/rna/"),
    }

"""An enrichment result: its dot plot and its table."""

from typing import Any

import pandas as pd

from core.queries.enrichment import COLUMNS
from dashboard.components.blocks import empty, note
from dashboard.components.links import href, term_href
from dashboard.components.plot import plot
from dashboard.components.table import column, table
from dashboard.figures.terms import dot_plot

ADJUSTED_P = column(
    "adjusted_p",
    "Adjusted p",
    number=".2~g",
    hint="The false discovery rate at which this term would be called",
)
_SHOWN = 2000


def term_address(term_id: str) -> str:
    if term_id.startswith("GO:"):
        return term_href(term_id)
    homes = {
        "R-HSA-": "https://reactome.org/content/detail/",
        "hsa0": "https://www.kegg.jp/pathway/",
        "ENSG": href("/rna/"),
        "MIMAT": href("/rna/"),
    }
    return next((home + term_id for start, home in homes.items() if term_id.startswith(start)), "")


def enrichment_result(name: str, found: pd.DataFrame, *, with_plot: bool = True) -> list[Any]:
    method = note(found.attrs.get("background", ""))
    if found.empty:
        return [empty("None of these genes is in a set that could be tested."), method]
    significant, rows = found[found.adjusted_p < 0.05].head(12), found.head(_SHOWN)
    specs = [
        column("term", "Term", link="page", grow=3),
        *([column("basis", "Predicted as")] if "basis" in rows else []),
        column("overlap", "Overlap", number=",d", hint="Your genes that have the term"),
        column("size", "Size", number=",d", hint="Background genes that have the term"),
        ADJUSTED_P,
        column("genes", "Genes", grow=2),
    ]
    figure = (
        plot(f"{name} plot", dot_plot(significant, significant.term.tolist()))
        if with_plot and len(significant)
        else None
    )
    verdict = empty("No term reaches an adjusted p below 0.05.") if significant.empty else None
    exported = [*COLUMNS, *rows.columns.intersection(["basis", "expected"])]
    cut = note(f"The best {_SHOWN:,} of {len(found):,} terms are listed.") if len(found) > _SHOWN else None
    return [
        verdict,
        figure,
        table(name, rows.assign(page=rows.term_id.map(term_address)), specs, exported),
        method,
        cut,
    ]

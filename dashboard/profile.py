"""All that is shown of one gene, gathered once for its page, the map's panel and its report."""

from functools import cached_property

import pandas as pd

from core.atlas.load import Atlas
from core.dataset import LNCRNA, MIRNA, MRNA
from core.queries import coverage, expression, functions, locus, partners, sites, summary
from core.queries.rows import PREDICTED
from dashboard.figures import gene as gene_figures
from dashboard.figures.style import Figure

TITLES = {
    "protein": "Protein partners",
    "mirna": "miRNA partners",
    "mrna": "mRNA partners",
    "lncrna": "lncRNA partners",
}
_KINDS = {
    LNCRNA: ("protein", "mirna", "mrna"),
    MIRNA: ("lncrna", "mrna"),
    MRNA: ("lncrna", "protein", "mirna"),
}


class Profile:
    def __init__(self, atlas: Atlas, gene: int, top: int = 10) -> None:
        self.atlas, self.gene, self.top = atlas, gene, top
        self.name: str = atlas.labels[gene]
        self.is_lncrna = atlas.classes[gene] == LNCRNA

    @cached_property
    def partners(self) -> pd.DataFrame:
        """With the predicted miRNAs of one seed family as one row, whose `family` lists the others."""
        return partners.by_seed_family(self.atlas, self.gene, self.top if self.is_lncrna else 5 * self.top)

    @property
    def kinds(self) -> list[str]:
        """The kinds of partner that its class usually has, and any other that it has."""
        return list(dict.fromkeys([*_KINDS[self.atlas.classes[self.gene]], *self.partners.kind]))

    def of_kind(self, kind: str) -> pd.DataFrame:
        return self.partners[self.partners.kind == kind]

    def coverage(self, kind: str) -> str:
        return coverage.of_partners(self.atlas, self.gene, kind)

    @cached_property
    def functions(self) -> pd.DataFrame:
        return functions.functions(self.atlas, self.gene, top=self.top)

    @property
    def summary(self) -> str:
        return " ".join(summary.summary(self.atlas, self.gene, self.partners, self.functions))

    @cached_property
    def sites(self) -> pd.DataFrame:
        return sites.sites_on(self.atlas, self.gene, self.of_kind("mirna").gene if self.is_lncrna else [])

    def expression_figure(self) -> Figure | None:
        levels = expression.levels(self.atlas, self.gene).head(12)
        return gene_figures.expression(levels) if len(levels) else None

    def locus_figure(self) -> Figure | None:
        near = locus.neighbours(self.atlas, self.gene)
        return (
            gene_figures.locus(near, self.gene, self.atlas.genes.chromosome[self.gene]) if len(near) else None
        )

    def sites_figure(self) -> Figure | None:
        """Of the predicted miRNAs, and the first few well-supported known ones."""
        rows, transcript = self.of_kind("mirna"), sites.transcript_of(self.atlas, self.gene)
        rows = (
            rows[rows.gene.isin(self.sites.partner) & ((rows.status == PREDICTED) | ~rows.weak)]
            .groupby("status")
            .head(self.top)
        )
        return (
            gene_figures.sites(self.sites, dict(zip(rows.gene, rows.partner, strict=True)), *transcript)
            if len(rows) and transcript
            else None
        )

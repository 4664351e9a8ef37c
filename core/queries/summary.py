"""A few sentences on a gene, made from the atlas, and where to read more."""

from urllib.parse import quote

import pandas as pd

from core.atlas.load import Atlas
from core.dataset import LNCRNA, MIRNA, MRNA
from core.queries import expression, sites
from core.queries.rows import KNOWN, counted, in_words, rows_of

_NOUNS = {LNCRNA: "a long non-coding RNA", MIRNA: "a mature miRNA", MRNA: "a protein-coding gene"}
_PLURALS = {"protein": "proteins", "mirna": "miRNAs", "mrna": "mRNAs", "lncrna": "lncRNAs"}


def summary(atlas: Atlas, gene: int, partners: pd.DataFrame, functions: pd.DataFrame) -> list[str]:
    """What it is, where it is expressed, its best partners and functions, and how well studied it is."""
    sentences = [
        _identity(atlas, gene),
        expression.sentence(atlas, gene),
        *_partners(partners),
        _functions(functions),
        _studied(atlas, gene),
    ]
    return [sentence for sentence in sentences if sentence]


def _identity(atlas: Atlas, gene: int) -> str:
    row, transcript = atlas.genes.iloc[gene], sites.transcript_of(atlas, gene)
    text = f"{atlas.labels[gene]} is {_NOUNS[row['class']]}"
    text += f" on chromosome {row.chromosome}" if row.chromosome else ""
    text += f"; the transcript used here is {transcript[0]} ({transcript[1]:,} nt)." if transcript else "."
    if row["class"] == LNCRNA and row.biotype not in (LNCRNA, ""):
        text += f" Ensembl classes it as {row.biotype.replace('_', ' ')}."
    if not row.modelled:
        text += " The atlas has no sequence, expression or binding data for it, so nothing is predicted."
    return text


def _partners(partners: pd.DataFrame) -> list[str]:
    known = partners[partners.status == KNOWN]
    strong = known if known.weak.all() else known[~known.weak]
    predicted = partners[partners.status != KNOWN]
    lists = [
        [
            f"{_PLURALS[kind]} {in_words(rows.partner.tolist()[:most], 3)}"
            for kind, rows in table.groupby("kind", sort=False)
        ]
        for table, most in ((strong, None), (predicted, 2))
    ]
    openings = ("Its best-supported known partners are the", "The leading predicted partners are the")
    return [
        f"{opening} {'; the '.join(parts)}." for opening, parts in zip(openings, lists, strict=True) if parts
    ]


def _functions(functions: pd.DataFrame) -> str:
    predicted = functions[functions.status != KNOWN].head(2)
    terms = [
        f"{row.term} ({row.probability:.0%})" for row in predicted.itertuples() if row.probability >= 0.01
    ]
    return f"The evidence points most to {in_words(terms)}." if terms else ""


def _studied(atlas: Atlas, gene: int) -> str:
    papers = atlas.genes.papers.iloc[gene]
    if pd.isna(papers):
        return "The atlas has no count of papers on it." if atlas.classes[gene] == LNCRNA else ""
    how = "well studied" if papers >= 30 else "little studied" if papers else "unstudied"
    return f"It is {how}: NCBI links {counted(papers, 'paper')} to it."


def other_names(atlas: Atlas, gene: int, kind: str = "alias") -> list[str]:
    rows = rows_of(atlas.data.aliases, "gene", gene)
    return [
        name
        for name in rows.alias[rows.kind == kind].unique()
        if name not in (atlas.labels[gene], atlas.ids[gene])
    ]


def links(atlas: Atlas, gene: int) -> dict[str, str]:
    """Addresses of the gene in other databases."""
    gene_id = quote(atlas.ids[gene])
    if atlas.classes[gene] == MIRNA:
        return {"miRBase": f"https://mirbase.org/mature/{gene_id}"}
    found = {"Ensembl": f"https://www.ensembl.org/id/{gene_id}"}
    for entrez in other_names(atlas, gene, "entrez")[:1]:
        found["NCBI Gene"] = f"https://www.ncbi.nlm.nih.gov/gene/{quote(entrez)}"
    if atlas.classes[gene] == MRNA:
        found["UniProt"] = f"https://www.uniprot.org/uniprotkb?query={gene_id}"
    return found

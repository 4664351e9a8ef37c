"""The list of genes and their other names, against which every other source is matched."""

from pathlib import Path

import numpy as np
import pandas as pd

from core.dataset import COLUMNS, LNCRNA, MIRNA, MRNA, OTHER, tidy
from core.genes import KINDS, normalise
from core.sources.files import column, columns, read_table, split_lists, whole_numbers
from core.sources.gtf import read_gtf
from core.sources.recipe import Source

_CLASS_OF_BIOTYPE = {"lncRNA": LNCRNA, "protein_coding": MRNA, "mature miRNA": MIRNA}
_TEXT = ("symbol", "biotype", "chromosome", "description")
_ALIAS_KINDS = KINDS[KINDS.index("entrez") :]


def read_genes(path: Path, source: Source) -> pd.DataFrame:
    if source.format == "gtf":
        return read_gtf(path)
    table = read_table(path, source)
    text = {role: column(table, source, role, "") for role in _TEXT}
    numbers = {role: whole_numbers(column(table, source, role, "")) for role in ("start", "end", "papers")}
    return pd.DataFrame({"gene_id": column(table, source, "gene_id"), **text, **numbers})


def read_aliases(path: Path, source: Source) -> pd.DataFrame:
    """A name's kind is the role of its column, unless a `kind` column gives it."""
    table = read_table(path, source)
    gene_id, stated = column(table, source, "gene"), column(table, source, "kind", "")
    parts = [
        pd.DataFrame({"gene_id": gene_id, "kind": stated.where(stated.isin(_ALIAS_KINDS), role)}).join(
            split_lists(cells).rename("alias"), how="inner"
        )
        for role in _ALIAS_KINDS
        if role in source.columns
        for cells in columns(table, source, role)
    ]
    return pd.concat(parts, ignore_index=True)


def gene_table(listed: list[pd.DataFrame], sequenced: pd.Series, named: list[str]) -> pd.DataFrame:
    """All genes, in order of id. A later list fills in what an earlier one leaves blank.

    Whatever its biotype, a gene is a lncRNA if it is among the `sequenced` lncRNAs (ids) or is
    `named` as one by the recipe.
    """
    rows = pd.concat([*listed, pd.DataFrame({"gene_id": sequenced})], ignore_index=True).reindex(
        columns=list(COLUMNS["genes"])
    )
    rows = rows.assign(gene_id=normalise(rows.gene_id)).replace("", None)
    genes = rows.groupby("gene_id").first().reset_index()
    is_lncrna = genes.gene_id.isin(normalise([*sequenced, *named])) | genes.symbol.isin(named)
    classes = np.where(is_lncrna, LNCRNA, genes.biotype.map(_CLASS_OF_BIOTYPE).fillna(OTHER))
    genes = genes.assign(**{"class": classes, "modelled": False})[is_lncrna | genes.biotype.notna()]
    return tidy("genes", [genes.astype(dict.fromkeys(_TEXT, "str")).fillna(dict.fromkeys(_TEXT, ""))])

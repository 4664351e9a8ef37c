"""The list of genes and their other names, against which every other source is matched."""

from pathlib import Path

import numpy as np
import pandas as pd

from core.dataset import LNCRNA, MIRNA, MRNA, OTHER, tidy
from core.genes import KINDS, normalise
from core.sources.files import column, column_names, read_table, whole_numbers
from core.sources.recipe import Source

_CLASS_OF_BIOTYPE = {"lncRNA": LNCRNA, "protein_coding": MRNA, "mature miRNA": MIRNA}


def read_genes(path: Path, source: Source) -> pd.DataFrame:
    table = read_table(path, source)
    genes = pd.DataFrame({role: column(table, source, role) for role in ("gene_id", "biotype")})
    for role in ("symbol", "chromosome", "description"):
        genes[role] = column(table, source, role, "")
    for role in ("start", "end", "papers"):
        genes[role] = whole_numbers(column(table, source, role, ""))
    return genes


def read_aliases(path: Path, source: Source) -> pd.DataFrame:
    table = read_table(path, source)
    kind = column(table, source, "kind", "alias")
    rows = pd.DataFrame(
        {
            "gene_id": column(table, source, "gene"),
            "kind": kind.where(kind.isin(KINDS[KINDS.index("entrez") :]), "alias"),
        }
    )
    cells = pd.concat(table[name] for name in column_names(source, "alias"))
    aliases = cells.str.split(r"[|;,]", regex=True).explode().str.strip().rename("alias")
    return rows.join(aliases[aliases != ""], how="inner").reset_index(drop=True)


def gene_table(listed: list[pd.DataFrame], sequenced: pd.Series, named: list[str]) -> pd.DataFrame:
    """All genes, in order of id.

    Whatever its biotype, a gene is a lncRNA if it is among the `sequenced` lncRNAs (ids) or is
    `named` as one by the recipe.
    """
    genes = pd.concat([*listed, pd.DataFrame({"gene_id": sequenced})], ignore_index=True)
    genes["gene_id"] = normalise(genes.gene_id)
    genes = genes.drop_duplicates("gene_id").sort_values("gene_id", ignore_index=True)
    genes = genes.fillna(dict.fromkeys(("symbol", "biotype", "chromosome", "description"), ""))
    is_lncrna = genes.gene_id.isin(normalise([*sequenced, *named])) | genes.symbol.isin(named)
    classes = np.where(is_lncrna, LNCRNA, genes.biotype.map(_CLASS_OF_BIOTYPE).fillna(OTHER))
    return tidy("genes", [genes.assign(**{"class": classes, "modelled": False})])

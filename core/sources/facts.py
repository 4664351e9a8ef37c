"""Tables of facts about genes. Each reader gives a row per input row, with -1 for no match."""

from pathlib import Path

import numpy as np
import pandas as pd

from core.dataset import LNCRNA, MIRNA, MRNA
from core.genes import Names
from core.sources.files import column, columns, open_text, read_table, split_lists, whole_numbers
from core.sources.recipe import Source


def _genes(table: pd.DataFrame, source: Source, role: str, names: Names) -> np.ndarray:
    genes = np.full(len(table), -1, np.int32)
    for cells in columns(table, source, role):
        found = names.match(cells, source.rna_class, aliases=source.match_aliases)
        genes = np.where(genes >= 0, genes, found)
    return genes


def _read_labels(path: Path, source: Source, names: Names, *roles: str) -> pd.DataFrame:
    table = read_table(path, source)
    labels = {role: column(table, source, role) for role in roles}
    return pd.DataFrame({"gene": _genes(table, source, "gene", names), **labels})


def read_families(path: Path, source: Source, names: Names) -> pd.DataFrame:
    rows = _read_labels(path, source, names, "family")
    return rows[["gene"]].join(split_lists(rows.family), how="inner")


def read_diseases(path: Path, source: Source, names: Names) -> pd.DataFrame:
    if source.rna_class != MIRNA:
        return _read_labels(path, source, names, "disease")
    # A disease is recorded for a precursor, and so counts for both of its arms.
    table = read_table(path, source)
    arms = names.candidates(column(table, source, "gene"))
    arms = arms[arms.gene.isin(names.genes.index[names.genes["class"] == MIRNA])].set_index("position").gene
    return (
        pd.DataFrame({"disease": column(table, source, "disease")})
        .join(arms)
        .fillna({"gene": -1})
        .astype({"gene": int})
    )


def read_top_tissues(path: Path, source: Source, names: Names) -> pd.DataFrame:
    rows = _read_labels(path, source, names, "tissue", "tpm").astype({"tpm": float})
    # Two old names of one gene give it two sets of values, and nothing says which is right.
    return rows.assign(gene=rows.gene.mask(rows.duplicated(["gene", "tissue"], keep=False), -1))


def read_annotations(path: Path, source: Source, names: Names) -> pd.DataFrame:
    table = read_table(path, source)
    return pd.DataFrame(
        {
            "gene": _genes(table, source, "gene", names),
            "go_id": column(table, source, "go_id"),
            "evidence": column(table, source, "evidence", ""),
            "negated": column(table, source, "qualifier", "").str.startswith("NOT"),
        }
    )


def read_expression(path: Path, source: Source, names: Names) -> pd.DataFrame:
    """Genes x tissues. Every column that has no role in the recipe is a tissue."""
    table = read_table(path, source, whole=True)
    tissues = table.drop(
        columns=[cells.name for role in source.columns for cells in columns(table, source, role)]
    )
    tpm = tissues.replace("", "0").astype("float32")
    return tpm.assign(gene=_genes(table, source, "gene", names))


def read_gene_sets(path: Path, source: Source, names: Names) -> pd.DataFrame:
    """GMT: a set's name, its id or nothing, then its genes."""
    with open_text(path, source.member) as text:
        sets = [line.rstrip("\n").split("\t") for line in text if "\t" in line]
    rows = pd.DataFrame(
        [(term, id_ or term, gene) for term, id_, *genes in sets for gene in genes if gene],
        columns=["term", "term_id", "gene"],
    )
    return rows.assign(gene=names.match(rows.gene, aliases=source.match_aliases), library=source.library)


def read_interactions(path: Path, source: Source, names: Names) -> pd.DataFrame:
    """Pairs, of the `kind` that their classes make. A protein always comes first."""
    table = read_table(path, source)
    regulator, target = (_genes(table, source, role, names) for role in ("regulator", "target"))
    # CLIP pulls down a protein and reads an RNA.
    first, _, second = ("protein-mRNA" if source.clip else source.coding_as).partition("-")
    classes = names.genes["class"].to_numpy(object)
    roles, target_roles = (np.where(classes == MRNA, as_, classes) for as_ in (first, second or first))
    if first == "protein":
        # Databases list the two ends in either order.
        undirected = (target_roles[target] == "protein") & (
            (classes[regulator] != MRNA) | (target < regulator)
        )
        swap = undirected | ((classes[regulator] == LNCRNA) & (classes[target] == MRNA))
        regulator, target = np.where(swap, target, regulator), np.where(swap, regulator, target)
    grades = {text.lower(): grade for text, grade in source.grades.items()}
    return pd.DataFrame(
        {
            "regulator": regulator,
            "target": np.where(target == regulator, -1, target),
            "kind": roles[regulator] + "-" + target_roles[target],
            "support": [
                grades.get(text, source.support)
                for text in column(table, source, "support", "").str.lower().tolist()
            ],
            "clip": source.clip,
            "experiments": whole_numbers(column(table, source, "experiments", "")).fillna(0),
            "pmid": whole_numbers(column(table, source, "pmid", "")).fillna(0),
        }
    )

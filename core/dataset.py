"""The tidy tables that every source is read into, and every method starts from.

A gene's number is its row in `genes`. Every other table names genes by that number,
and says in `source` which of the recipe's sources each row came from.
"""

from collections.abc import Callable, Collection
from functools import cache

import numpy as np
import pandas as pd

LNCRNA, MIRNA, MRNA, OTHER = "lncRNA", "miRNA", "mRNA", "other"

SUPPORT = ("validated", "curated", "high-throughput", "predicted site")
"""Grades of a known pair, strongest first. Curated: from a paper, by an unrecorded method."""
NEGATIVE = "negative"

COLUMNS: dict[str, dict[str, str]] = {
    "genes": {
        "gene_id": "str",
        "symbol": "str",
        "class": "str",
        "biotype": "str",
        "chromosome": "str",
        "start": "Int64",
        "end": "Int64",
        "description": "str",
        "papers": "Int64",
        "modelled": "bool",
    },
    "aliases": {"gene": "int32", "alias": "str", "kind": "category", "source": "category"},
    "sequences": {
        "gene": "int32",
        "region": "category",
        "transcript_id": "str",
        "sequence": "str",
        "source": "category",
    },
    "expression": {"gene": "int32", "tissue": "category", "tpm": "float32", "source": "category"},
    "top_tissues": {"gene": "int32", "tissue": "category", "tpm": "float32", "source": "category"},
    "interactions": {
        "regulator": "int32",
        "target": "int32",
        "kind": "category",
        "support": "category",
        "clip": "bool",
        "experiments": "int32",
        "pmid": "int32",
        "source": "category",
    },
    "terms": {"go_id": "str", "name": "str", "aspect": "category", "source": "category"},
    "term_parents": {"go_id": "str", "parent": "str", "source": "category"},
    "annotations": {
        "gene": "int32",
        "go_id": "str",
        "evidence": "category",
        "negated": "bool",
        "source": "category",
    },
    "families": {"gene": "int32", "family": "str", "source": "category"},
    "diseases": {"gene": "int32", "disease": "str", "source": "category"},
    "gene_sets": {
        "library": "category",
        "term_id": "category",
        "term": "category",
        "gene": "int32",
        "source": "category",
    },
}


def tidy(name: str, parts: Collection[pd.DataFrame] = ()) -> pd.DataFrame:
    """Stack parts of one table, with exactly its columns and types. No part gives no row."""
    columns = COLUMNS[name]
    frames = [part[list(columns)] for part in parts] or [pd.DataFrame(columns=list(columns))]
    table = pd.concat(frames, ignore_index=True)
    text = {column: "str" for column, dtype in columns.items() if dtype == "category"}
    return table.astype(text).astype(columns)


class Dataset:
    """The tables of `COLUMNS`, as attributes, each loaded when first used."""

    def __init__(self, load: Callable[[str], pd.DataFrame]) -> None:
        self.table = cache(load)

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in COLUMNS:
            raise AttributeError(name)
        return self.table(name)

    def replace(self, **tables: pd.DataFrame) -> "Dataset":
        """The same data with some tables swapped, as for a training fold."""
        return Dataset(lambda name: tables[name] if name in tables else self.table(name))

    def without(self, sources: Collection[str]) -> "Dataset":
        """The same data, less every row of some sources."""

        def load(name: str) -> pd.DataFrame:
            table = self.table(name)
            return tidy(name, [table[~table.source.isin(sources)]]) if "source" in table else table

        return Dataset(load)

    def of_class(self, rna_class: str, *, modelled: bool = True) -> np.ndarray:
        """The numbers of one class's genes: those with evidence, or all of them."""
        genes = self.genes
        return np.flatnonzero((genes["class"] == rna_class) & (genes.modelled | (not modelled)))

    def reported(self, *kinds: str) -> pd.DataFrame:
        """Interactions of some kinds, such as `protein-lncRNA`, without the negative results."""
        rows = self.interactions
        return rows[rows.kind.isin(kinds) & (rows.support != NEGATIVE)]

    def sequences_of(self, region: str) -> pd.Series:
        """Each gene's `transcript`, `utr3` or `protein`, indexed by gene."""
        return self.sequences[self.sequences.region == region].set_index("gene").sequence

    def expression_matrix(self) -> np.ndarray:
        """TPM as genes x the tissues of every source; zero where a gene was not detected."""
        rows = self.expression
        samples = rows.groupby(["source", "tissue"], observed=True)
        matrix = np.zeros((len(self.genes), samples.ngroups), np.float32)
        matrix[rows.gene, samples.ngroup()] = rows.tpm
        return matrix

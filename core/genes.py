"""Any spelling of a gene, resolved to its number."""

import re
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.dataset import MIRNA, OTHER

# A name means the genes of the first kind in this list that has it.
KINDS = (
    "gene_id",
    "symbol",
    "mirna_without_arm",
    "entrez",
    "ensembl_transcript",
    "refseq",
    "ensembl_gene",
    "alias",
    "uniprot",
)
_CLEANING = (
    (r"[\s\pZ\x{200b}\x{feff}]+", ""),
    (r"[\x{2010}-\x{2015}\x{2212}]", "-"),
    (r"^(ENS[A-Z]*\d+|[NX][MRP]_\d+)(\.\d+)?(_\d+)?(_PAR_Y)?$", r"\1"),
    (r"^(\d+)[.,]0+$", r"\1"),
    (r"^(HSA-?)?(MIRNA|MICRORNA)-?(\d)", r"MIR-\3"),
    (r"^(HSA-?)?(MIR|LET)-?(\d+[A-Z]*(-\d)?)[-_]?([35]P)$", r"\2-\3-\5"),
    (r"^HSA-?(MIR|LET)-?(\d)", r"\1-\2"),
)


def normalise(names: Iterable[str]) -> pd.Series:
    """The form in which names are compared: upper case; no spaces, version or `hsa-`."""
    keys = pc.utf8_upper(pa.array(pd.Series(names, dtype="str").fillna("")))
    for pattern, replacement in _CLEANING:
        keys = pc.replace_substring_regex(keys, pattern, replacement)
    return keys.to_pandas().astype("str")


def display_names(genes: pd.DataFrame) -> pd.Series:
    """Each gene's symbol, or its id if it has none."""
    return genes.symbol.where(genes.symbol != "", genes.gene_id)


def name_table(genes: pd.DataFrame, aliases: pd.DataFrame) -> pd.DataFrame:
    """Every `key` with the `gene`s that it means, and the `kind` of name that it is."""
    mirnas = genes.symbol[genes["class"] == MIRNA]
    own = {
        "gene_id": genes.gene_id,
        "symbol": genes.symbol,
        "mirna_without_arm": pd.concat(
            mirnas.str.replace(stem + r"-[35]p$", r"\1", regex=True) for stem in ("(.)", r"(-\d+[a-z]*)-\d")
        ),
    }
    parts = [
        pd.DataFrame({"gene": names.index, "alias": names.array, "kind": kind}) for kind, names in own.items()
    ]
    names = pd.concat([*parts, aliases[["gene", "alias", "kind"]]], ignore_index=True)
    table = pd.DataFrame(
        {
            "key": normalise(names.alias),
            "gene": names.gene.astype("int32"),
            "kind": pd.Categorical(names.kind, KINDS, ordered=True),
        }
    )
    rank = table.kind.cat.codes
    table = table[(table.key != "") & (rank == rank.groupby(table.key).transform("min"))]
    return table.drop_duplicates().sort_values(["key", "gene"], ignore_index=True)


class Names:
    """Looks names up in a `name_table`."""

    def __init__(self, genes: pd.DataFrame, table: pd.DataFrame) -> None:
        self.genes = genes
        self.table = table

    def candidates(self, names: Iterable[str]) -> pd.DataFrame:
        """A row for each `position` in `names` and each `gene` that it can mean, by which `kind`."""
        keys = normalise(names).rename("key").rename_axis("position").reset_index()
        return keys.merge(self.table[self.table.key.isin(keys.key.unique())], on="key")

    def match(
        self, names: Iterable[str], rna_class: str | None = None, *, aliases: bool = True
    ) -> np.ndarray:
        """The one gene that each name in a database means, or -1.

        Nobody can be asked here. So a symbol of several genes means the one that NCBI knows
        too, if only one is, and any other ambiguous name is left unmatched.
        """
        codes, distinct = pd.factorize(pd.Series(names, dtype="str"))
        found = self.candidates(distinct)
        found = found[(found.kind != "alias") | aliases]
        classes = self.genes["class"].to_numpy()[found.gene]
        found = found[classes == rna_class if rna_class else classes != OTHER]
        established = (found.kind == "symbol") & found.gene.isin(self._with_entrez)
        found = found[established == established.groupby(found.position).transform("max")]
        found = found.drop_duplicates("position", keep=False)
        genes = np.full(len(distinct), -1, np.int32)
        genes[found.position] = found.gene
        return genes[codes]

    @cached_property
    def _with_entrez(self) -> pd.Series:
        return self.table.gene[self.table.kind == "entrez"]


_MONTHS = {
    "MAR": (3, ("MARCH{}", "MARC{}")),
    "APR": (4, ("APR-{}",)),
    "SEP": (9, ("SEPT{}", "SEP{}")),
    "OCT": (10, ("OCT{}",)),
    "NOV": (11, ("NOV{}",)),
    "DEC": (12, ("DEC{}",)),
    "FEB": (2, ("FEB{}",)),
}


def symbols_behind_date(names: pd.Series) -> pd.Series:
    """The symbols that a spreadsheet may have turned into each date, under the date's own index."""
    dates = names[names.str.contains(r"^(?:\d{1,4}[-/. ]\w+|[A-Za-z]{3,4}[-/. ]\d+$)")].str.upper()
    guesses = [
        (at, form.format(int(day)))
        for at, date in dates.items()
        for month, (number, forms) in _MONTHS.items()
        for day in _days(date, month, number)
        for form in forms
    ]
    return pd.Series([symbol for _, symbol in guesses], [at for at, _ in guesses], "str")


def _days(date: str, month: str, number: int) -> list[str]:
    """The day of that month which the date names, in any of the orders that locales write."""
    forms = (
        rf"(\d\d?)[-/. ]+{month}[A-Z]*(?:[-/. ]+\d+)?",
        rf"{month}[A-Z]*[-/. ]+(\d\d?)",
        rf"\d{{4}}-{number:02}-(\d\d)(?:[ T].*)?",
        rf"0?{number}/(\d\d?)/\d{{2,4}}",
        rf"(\d\d?)[/.]0?{number}[/.]\d{{2,4}}",
    )
    return [found[1] for form in forms if (found := re.fullmatch(form, date))]

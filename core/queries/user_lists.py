"""A user's list or table, matched to the atlas."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.atlas.load import Atlas
from core.dataset import LNCRNA, OTHER
from core.evidence.libraries import Library, from_rows
from core.inputs.files import UserFile
from core.inputs.gene_table import Choices, GeneList, plain_list, read_genes
from core.inputs.gmt import read_gmt
from core.queries.bounds import within
from core.queries.names import lookup, resolve

OUTCOMES = ("matched", "ambiguous", "repeated", "not covered", "unknown")


def match(atlas: Atlas, names: list[str]) -> pd.DataFrame:
    """A row per name: `query`, `outcome` (of `OUTCOMES`), `gene` (-1 if none was found) and `note`."""
    rows = lookup(atlas, names)
    several = rows[rows.status == "ambiguous"]
    choices = (
        (atlas.labels[several.gene] + " (" + several.gene_id + ")").groupby(several.position).agg(" or ".join)
    )
    rows = rows.drop_duplicates("position").set_index("position")
    rows.loc[choices.index, "note"] = (
        "can mean " + choices + "; " + rows.note[choices.index]
    ).str.removesuffix("; ")
    usable = (rows.status == "ok") & (rows["class"] != OTHER)
    repeated = rows.gene.where(usable).duplicated()
    outcome = np.select(
        [rows.status != "ok", ~usable, repeated], [rows.status, "not covered", "repeated"], "matched"
    )
    return rows.assign(outcome=outcome, gene=rows.gene.where(usable, -1))[
        ["query", "outcome", "gene", "note"]
    ].reset_index(drop=True)


def tally(matches: pd.DataFrame) -> str:
    counts = matches.outcome.value_counts()
    return (
        f"Of {len(matches):,} names: "
        + ", ".join(f"{counts.get(outcome, 0):,} {outcome}" for outcome in OUTCOMES)
        + "."
    )


def needing_attention(matches: pd.DataFrame) -> pd.DataFrame:
    return matches[(matches.outcome != "matched") | (matches.note != "")]


@dataclass(frozen=True)
class Hits:
    read: GeneList
    matches: pd.DataFrame
    """`match` of the hits' names."""
    genes: np.ndarray
    background: np.ndarray | None
    """The genes that were tested, if a full table or a second file says."""

    def lncrnas(self, atlas: Atlas) -> np.ndarray:
        return self.genes[atlas.classes[self.genes] == LNCRNA]


def read(atlas: Atlas, source: UserFile | list[str], choices: Choices | None = None) -> GeneList:
    if isinstance(source, list):
        return plain_list(source)
    if choices:
        within("The p-value cut-off", choices.p_cutoff, (0, 1))
        within("The fold-change cut-off", choices.fold_cutoff, (0, 100))
    return read_genes(
        source, lambda names: resolve(atlas, names).groupby("position").gene.first().to_numpy() >= 0, choices
    )


def hits(
    atlas: Atlas,
    source: UserFile | list[str],
    choices: Choices | None = None,
    background: UserFile | list[str] | None = None,
) -> Hits:
    listed = read(atlas, source, choices)
    names = np.array(listed.names, object)
    matches = match(atlas, names[listed.is_hit].tolist())
    tested = names[listed.is_tested].tolist() if listed.is_full_table else None
    if background is not None:
        whole = read(atlas, background)
        tested = np.array(whole.names, object)[whole.is_tested].tolist()
    genes = matches.gene[matches.outcome == "matched"].to_numpy()
    return Hits(
        listed,
        matches,
        genes,
        None if tested is None else np.unique(_genes(atlas, tested).dropna().astype(int)),
    )


def _genes(atlas: Atlas, names: list[str]) -> pd.Series:
    """The one covered gene that each name means, or NaN."""
    rows = resolve(atlas, names).drop_duplicates("position")
    return rows.gene.where((rows.status == "ok") & (atlas.classes[rows.gene] != OTHER)).reset_index(drop=True)


def own_library(atlas: Atlas, file: UserFile) -> tuple[Library, pd.DataFrame]:
    """A GMT file's sets, and the `match` of its names."""
    rows = read_gmt(file)
    matches = match(atlas, rows.name.unique().tolist())
    rows["gene"] = rows.name.map(matches.set_index("query").gene)
    if not (rows.gene >= 0).any():
        raise file.problem("names no human gene in any set. Give symbols or Ensembl ids")
    return from_rows(rows[rows.gene >= 0], len(atlas.genes))._replace(is_own=True), matches

"""Every lncRNA's leading predictions at once: for a sheet of a list, and for its enrichment."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import bdtrc

from core.arrays import top_columns
from core.atlas.load import Atlas, per_atlas
from core.calibration import priority
from core.enrichment import adjust
from core.queries import clip, expression
from core.queries.enrichment import COLUMNS
from core.queries.functions import modelled_terms

FUNCTION, PROTEIN, MIRNA = "function", "protein partner", "miRNA partner"
_PARTNERS_COUNTED = 10


@per_atlas
def _leading(atlas: Atlas) -> dict[str, pd.DataFrame]:
    """For each basis, rows of `gene`, `term_id`, `term` and `head`, in each gene's default order."""
    found = {}
    if atlas.has("functions/shortlists"):
        rows, names = atlas.table("functions/shortlists"), modelled_terms(atlas)
        genes = atlas.arrays("functions/model")["lncrnas"][rows.row]
        found[FUNCTION] = _rows(genes, rows.term, names.go_id.to_numpy(), names.name.to_numpy(), rows["head"])
    if atlas.has("clip/predictions"):
        stored = atlas.arrays("clip/predictions")
        best = top_columns(priority(stored["probabilities"], clip.lifts(atlas)), _PARTNERS_COUNTED)[0]
        genes = stored["lncrnas"].repeat(best.shape[1])
        found[PROTEIN] = _rows(genes, stored["proteins"][best.ravel()], atlas.ids, atlas.labels, True)
    if atlas.has("mirnas/predictions"):
        rows = atlas.table("mirnas/predictions")
        rows = (
            rows.take(np.lexsort((-priority(rows.probability, rows.lift), rows.gene)))
            .groupby("gene")
            .head(_PARTNERS_COUNTED)
        )
        found[MIRNA] = _rows(rows.gene, rows.partner, atlas.ids, atlas.labels, True)
    return found


def _rows(
    genes: ArrayLike, codes: ArrayLike, ids: np.ndarray, names: np.ndarray, head: ArrayLike
) -> pd.DataFrame:
    code, used = pd.factorize(np.asarray(codes))
    rows = pd.DataFrame({"gene": np.asarray(genes), "code": code, "head": np.broadcast_to(head, len(code))})
    return rows.assign(term_id=pd.Categorical.from_codes(code, ids[used]), term=names[used][code])


def sheet(atlas: Atlas, lncrnas: np.ndarray) -> pd.DataFrame:
    """A row per lncRNA: its top tissue, known proteins, and three leading predictions of each kind."""
    table = pd.DataFrame({"gene": lncrnas, "lncrna": atlas.labels[lncrnas], "gene_id": atlas.ids[lncrnas]})
    known = atlas.data.reported("protein-lncRNA").sort_values("experiments", ascending=False, kind="stable")
    known = known.rename(columns={"target": "gene"}).drop_duplicates(["gene", "regulator"])
    lists = {"known_proteins": known.assign(term=atlas.labels[known.regulator])}
    for basis, column in (
        (PROTEIN, "predicted_proteins"),
        (MIRNA, "predicted_mirnas"),
        (FUNCTION, "predicted_functions"),
    ):
        if (rows := _leading(atlas).get(basis)) is not None:
            lists[column] = rows[rows["head"]]
    table["top_tissue"] = table.gene.map(expression.top_tissue_of_all(atlas)).fillna("")
    for column, rows in lists.items():
        rows = rows[rows.gene.isin(lncrnas)].groupby("gene").head(3)
        joined: dict[int, list[str]] = {}
        for gene, term in zip(rows.gene.tolist(), rows.term.tolist(), strict=True):
            joined.setdefault(gene, []).append(term)
        absent = "not enough evidence" if column != "known_proteins" else ""
        table[column] = ["; ".join(joined.get(gene, [absent])) for gene in lncrnas]
    return table


@per_atlas
def _strata(atlas: Atlas) -> np.ndarray:
    """Each gene's expression band, crossed with the quarter that its expected number of partners is in."""
    degree = pd.Series(0.0, range(len(atlas.genes)))
    if atlas.has("clip/predictions"):
        stored = atlas.arrays("clip/predictions")
        expected = stored["probabilities"].sum(axis=1, dtype=float)
        degree[stored["lncrnas"]] = np.digitize(expected, np.quantile(expected, [0.25, 0.5, 0.75]))
    return (4 * expression.bands(atlas) + degree.to_numpy()).astype(int)


def predicted_enrichment(
    atlas: Atlas, lncrnas: np.ndarray, background: np.ndarray | None = None
) -> pd.DataFrame:
    """Predictions that the lncRNAs share more often than lncRNAs of like expression and degree.

    Within each stratum the count is hypergeometric. The binomial with the same mean has a heavier
    tail than their sum (Hoeffding 1956), so its p-value errs on the safe side.
    """
    strata, parts, tests = _strata(atlas), [], 0
    for basis, rows in _leading(atlas).items():
        rows = rows if background is None else rows[rows.gene.isin(np.union1d(background, lncrnas))]
        assessed = rows.gene.unique()
        listed, hits = np.intersect1d(lncrnas, assessed), rows[rows.gene.isin(lncrnas)]
        drawn, available = (
            np.bincount(strata[genes], minlength=strata.max() + 1) for genes in (listed, assessed)
        )
        share_drawn = (drawn / np.maximum(available, 1))[strata[rows.gene]]
        found = (
            hits.assign(name=atlas.labels[hits.gene])
            .groupby("code")
            .agg(
                term_id=("term_id", "first"),
                term=("term", "first"),
                overlap=("gene", "size"),
                genes=("name", ", ".join),
            )
        )
        found = found.assign(
            basis=basis,
            size=np.bincount(rows.code)[found.index],
            expected=np.bincount(rows.code, share_drawn)[found.index],
        )
        tail = bdtrc(found.overlap - 1, len(listed), np.minimum(1, found.expected / max(1, len(listed))))
        parts.append(
            found.assign(p_value=np.where(found.overlap >= found.expected + 1, tail, 1)).astype(
                {"term_id": "str"}
            )
        )
        tests += rows.code.nunique()
    if not parts:
        return pd.DataFrame(columns=[*COLUMNS, "basis", "expected"])
    table = pd.concat(parts).sort_values("p_value", kind="stable", ignore_index=True)
    table["adjusted_p"] = np.exp(
        adjust(np.log(table.p_value.to_numpy(float).clip(1e-300)), np.zeros(len(table)), max(1, tests))
    )
    table = table[[*COLUMNS, "basis", "expected"]]
    table.attrs["background"] = (
        "Each lncRNA counts through its leading predictions, against "
        f"{'all' if background is None else 'the tested'} "
        "lncRNAs of like expression and degree, adjusted by Benjamini-Hochberg. These are predictions, not "
        "annotations."
    )
    return table

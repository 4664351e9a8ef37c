"""A gene's known and predicted partners."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from core.atlas.load import Atlas
from core.calibration import priority
from core.dataset import LNCRNA, MIRNA, MRNA
from core.queries import clip, propagation, rna_partners, sites
from core.queries.known import known_partners
from core.queries.rows import KINDS, KNOWN, PREDICTED

_PREDICTORS: dict[tuple[str, str], list[Callable[[Atlas, int, int], pd.DataFrame]]] = {
    (LNCRNA, "protein"): [lambda atlas, gene, top: clip.proteins_of(atlas, gene), propagation.proteins_of],
    (LNCRNA, "mirna"): [lambda atlas, gene, top: rna_partners.mirnas_of(atlas, gene)],
    (LNCRNA, "mrna"): [lambda atlas, gene, top: rna_partners.mrnas_of(atlas, gene)],
    (MIRNA, "lncrna"): [lambda atlas, gene, top: rna_partners.lncrnas_of_mirna(atlas, gene)],
    (MRNA, "lncrna"): [clip.lncrnas_of, propagation.lncrnas_of, rna_partners.lncrnas_of_mrna],
}
_COLUMNS = [
    "gene",
    "kind",
    "status",
    "support",
    "weak",
    "sources",
    "papers",
    "probability",
    "lift",
    "method",
    "evidence",
]


def partners(
    atlas: Atlas, gene: int, kinds: Sequence[str] = KINDS, top: int = 10, *, all_mirnas: bool = False
) -> pd.DataFrame:
    """For each kind, every known partner, then the `top` predicted ones that are not known."""
    known, parts = known_partners(atlas, gene), []
    for kind in kinds:
        reported = known[known.kind == kind]
        parts.append(reported.assign(status=KNOWN))
        found = [
            predict(atlas, gene, top + len(reported))
            for predict in _PREDICTORS.get((atlas.classes[gene], kind), [])
        ]
        if top and (found := [rows for rows in found if len(rows)]):
            rows = pd.concat(found).drop_duplicates("gene")
            kept = len(rows) if all_mirnas and kind == "mirna" else top
            rows = best(rows[~rows.gene.isin(reported.gene)], len(rows))
            # The lncRNAs that bind a protein come before those that may regulate its gene.
            rows = rows.take(np.argsort(rows.method == rna_partners.MRNA_METHOD, kind="stable"))
            parts.append(rows.head(kept).assign(kind=kind))
    return named(atlas, pd.concat(parts, ignore_index=True), atlas.labels[gene])


def best(predictions: pd.DataFrame, top: int) -> pd.DataFrame:
    """In the default order."""
    order = np.argsort(-priority(predictions.probability, predictions.lift), kind="stable")
    return predictions.take(order[:top]).assign(status=PREDICTED, support="", weak=False)


def named(atlas: Atlas, rows: pd.DataFrame, query: str | pd.Series) -> pd.DataFrame:
    """With all of `PARTNER_COLUMNS`."""
    rows = rows.reindex(columns=_COLUMNS).astype(
        {"gene": int, "probability": float, "lift": float, "weak": bool}
    )
    return rows.assign(query=query, partner=atlas.labels[rows.gene], partner_id=atlas.ids[rows.gene])


def by_seed_family(atlas: Atlas, gene: int, top: int) -> pd.DataFrame:
    """`partners`, with a seed family's predicted miRNAs as one row, whose `family` lists the rest."""
    rows = partners(atlas, gene, KINDS, top, all_mirnas=True)
    mirnas = rows.gene[(rows.kind == "mirna") & (rows.status == PREDICTED)]
    families: dict[str, list[int]] = {}
    for place, mirna in mirnas.items():
        families.setdefault(sites.seed_family(atlas, mirna), []).append(place)
    heads = {first: mirnas[rest].tolist() for first, *rest in list(families.values())[:top]}
    rows = rows.assign(family=[heads.get(place, []) for place in rows.index])
    return rows.drop(mirnas.index.difference(list(heads)))

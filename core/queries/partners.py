"""A gene's known and predicted partners."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from core.atlas.load import Atlas
from core.calibration import priority
from core.dataset import LNCRNA, MIRNA, MRNA
from core.queries import clip, propagation, rna_partners
from core.queries.known import known_partners
from core.queries.rows import KINDS, KNOWN, PREDICTED

_PREDICTORS: dict[tuple[str, str], list[Callable[[Atlas, int, int], pd.DataFrame]]] = {
    (LNCRNA, "protein"): [
        lambda atlas, gene, top: clip.proteins_of(atlas, gene),
        propagation.proteins_of,
    ],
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


def partners(atlas: Atlas, gene: int, kinds: Sequence[str] = KINDS, top: int = 10) -> pd.DataFrame:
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
            parts.append(best(rows[~rows.gene.isin(reported.gene)], top).assign(kind=kind))
    return named(atlas, pd.concat(parts, ignore_index=True), atlas.labels[gene])


def best(predictions: pd.DataFrame, top: int) -> pd.DataFrame:
    """In the default order."""
    order = np.argsort(
        -priority(predictions.probability, predictions.lift).to_numpy(), kind="stable"
    )
    return predictions.take(order[:top]).assign(status=PREDICTED, support="", weak=False)


def named(atlas: Atlas, rows: pd.DataFrame, query: str | pd.Series) -> pd.DataFrame:
    """With all of `PARTNER_COLUMNS`."""
    rows = rows.reindex(columns=_COLUMNS).astype(
        {"gene": int, "probability": float, "lift": float, "weak": bool}
    )
    return rows.assign(
        query=query, partner=atlas.labels[rows.gene], partner_id=atlas.ids[rows.gene]
    )

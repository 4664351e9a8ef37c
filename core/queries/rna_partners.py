"""Predicted miRNA and mRNA partners."""

import numpy as np
import pandas as pd
from scipy import sparse

from core.atlas.load import Atlas, per_atlas
from core.calibration import priority
from core.evidence.mrna_targets import NEAR, validated_targets
from core.queries import sites
from core.queries.locus import gap_between, gap_in_words
from core.queries.rows import in_words, no_predictions, rows_of

MIRNA_METHOD, MRNA_METHOD = "rna2rna with seed sites", "rna2rna with co-expression and locus"


def _stored(atlas: Atlas, stage: str, column: str, gene: int) -> pd.DataFrame:
    rows = rows_of(atlas.table(f"{stage}/predictions"), column, gene)
    return rows.take(np.argsort(-priority(rows.probability, rows.lift), kind="stable"))


def mirnas_of(atlas: Atlas, lncrna: int) -> pd.DataFrame:
    if not atlas.has("mirnas/predictions") or (rows := _stored(atlas, "mirnas", "gene", lncrna)).empty:
        return no_predictions()
    found, (transcript, _) = (
        sites.describe(sites.sites_on(atlas, lncrna, rows.partner)),
        sites.transcript_of(atlas, lncrna) or ("", 0),
    )
    evidence = [f"{found[mirna]} on {transcript}" for mirna in rows.partner]
    return rows.assign(gene=rows.partner, method=MIRNA_METHOD, evidence=evidence)


def lncrnas_of_mirna(atlas: Atlas, mirna: int) -> pd.DataFrame:
    if not atlas.has("mirnas/predictions") or (rows := _stored(atlas, "mirnas", "partner", mirna)).empty:
        return no_predictions()
    found = sites.describe(rows_of(atlas.table("mirnas/sites"), "partner", mirna), by="gene")
    transcripts = atlas.table("transcripts/used").set_index("gene").transcript_id[rows.gene]
    return rows.assign(method=MIRNA_METHOD, evidence=[f"{found[g]} on {t}" for g, t in transcripts.items()])


def mrnas_of(atlas: Atlas, lncrna: int) -> pd.DataFrame:
    if not atlas.has("mrnas/predictions"):
        return no_predictions()
    rows = _stored(atlas, "mrnas", "gene", lncrna)
    return rows.assign(gene=rows.partner, method=MRNA_METHOD, evidence=_reasons(atlas, rows))


def lncrnas_of_mrna(atlas: Atlas, mrna: int, top: int) -> pd.DataFrame:
    if not atlas.has("mrnas/predictions"):
        return no_predictions()
    rows = _stored(atlas, "mrnas", "partner", mrna).head(top)
    return rows.assign(method=MRNA_METHOD, evidence=_reasons(atlas, rows))


@per_atlas
def _mirnas_by_target(atlas: Atlas) -> sparse.csr_array:
    return validated_targets(atlas.data).T.tocsr()


def _reasons(atlas: Atlas, rows: pd.DataFrame) -> list[str]:
    targeting = _mirnas_by_target(atlas)
    sponged = {gene: _stored(atlas, "mirnas", "gene", gene).partner.tolist() for gene in rows.gene.unique()}
    reasons = []
    for row in rows.itertuples():
        lncrna, mrna = atlas.labels[row.gene], atlas.labels[row.partner]
        gap = gap_between(atlas, row.gene, row.partner)
        validated = set(targeting.indices[targeting.indptr[row.partner] : targeting.indptr[row.partner + 1]])
        shared = [
            atlas.labels[mirna].removeprefix("hsa-") for mirna in sponged[row.gene] if mirna in validated
        ]
        parts = [
            gap is not None and gap < NEAR and f"Genomic neighbour ({gap_in_words(gap)})",
            row.correlation >= 0.3 and f"Co-expressed (r = {row.correlation:.2f})",
            shared and f"{lncrna} → {in_words(shared, 3)} → {mrna} (predicted site, validated target)",
        ]
        reasons.append("; ".join(part for part in parts if isinstance(part, str)))
    return reasons

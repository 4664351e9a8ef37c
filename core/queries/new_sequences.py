"""Predictions for transcripts that the atlas has not seen, from their sequence alone."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from core import sketch
from core.arrays import top_columns, top_products, unit_rows
from core.atlas.load import Atlas, per_atlas
from core.calibration import expected_from_popularity, priority
from core.dataset import LNCRNA
from core.errors import InputError
from core.lplnp.cold_start import ColdStartPredictor, sequence_traits
from core.queries import maps, sites
from core.queries.bounds import one_of
from core.queries.partners import named
from core.queries.rows import PREDICTED
from core.queries.similar import described, embedding, placed_genes
from core.rna2rna import kmer_encoder
from core.rna2rna.mirna_ranker import (
    MirnaRanker,
    mirna_features,
    pair_features,
    site_features,
    target_features,
)
from core.rna2rna.sites import find_sites

KINDS = ("protein", "mirna")
ROUGH = (
    "Sequence alone places an RNA only roughly: its neighbours share its composition, and need not share "
    "its function."
)
SHORTEST = 30

Transcripts = Mapping[str, str]


def _checked(transcripts: Transcripts) -> list[str]:
    for name in (name for name, sequence in transcripts.items() if len(sequence) < SHORTEST):
        raise InputError(
            f"'{name[:60]}' has under {SHORTEST} bases, too few to say anything. Give a whole transcript."
        )
    return list(transcripts.values())


def partners(
    atlas: Atlas, transcripts: Transcripts, kinds: Sequence[str] = KINDS, top: int = 10
) -> pd.DataFrame:
    for kind in kinds:
        one_of("For a new transcript, the kind", kind, KINDS)
    sequences, predictors = _checked(transcripts), {"protein": _proteins, "mirna": _mirnas}
    parts = [
        predictors[kind](atlas, sequences[start : start + 500], top).assign(
            kind=kind, row=lambda rows, start=start: rows.row + start
        )
        for kind in kinds
        for start in range(0, len(sequences), 500)
    ]
    rows = (
        pd.concat(parts)
        .sort_values("row", kind="stable", ignore_index=True)
        .assign(status=PREDICTED, support="", weak=False)
    )
    return named(atlas, rows, pd.Series(np.array(list(transcripts), object)[rows.row]))


def _best(probabilities: np.ndarray, popularity: np.ndarray, genes: np.ndarray, top: int) -> pd.DataFrame:
    lift = probabilities / expected_from_popularity(probabilities, popularity)
    columns, order = top_columns(np.where(probabilities > 0, priority(probabilities, lift), -np.inf), top)
    at = np.nonzero(np.isfinite(order))[0], columns[np.isfinite(order)]
    return pd.DataFrame(
        {
            "row": at[0],
            "column": at[1],
            "gene": genes[at[1]],
            "probability": probabilities[at],
            "lift": lift[at],
        }
    )


def _proteins(atlas: Atlas, sequences: list[str], top: int) -> pd.DataFrame:
    stored = atlas.arrays("clip/predictions")
    probabilities = ColdStartPredictor.from_weights(atlas.arrays("clip/network")).predict(
        sequence_traits(sequences)
    )
    rows = _best(probabilities, stored["popularity"], stored["proteins"], top)
    reasons = [
        f"From length and composition alone; {atlas.labels[row.gene]} binds "
        f"{stored['popularity'][row.column]:.0%} of lncRNAs in CLIP"
        for row in rows.itertuples()
    ]
    return rows.assign(method="CLIP model, from sequence", evidence=reasons)


@per_atlas
def _ranker(atlas: Atlas) -> MirnaRanker:
    return MirnaRanker.from_document(atlas.document("mirnas/ranker"))


def _mirnas(atlas: Atlas, sequences: list[str], top: int) -> pd.DataFrame:
    model = atlas.document("mirnas/model")
    genes, popularity = np.array(model["mirnas"]), np.array(model["popularity"])
    mirnas = sites.sequences(atlas)[genes].tolist()
    found = find_sites(sequences, mirnas)
    pairs = site_features(found, np.array([len(sequence) for sequence in sequences]))
    probabilities = np.zeros((len(sequences), len(genes)))
    features = pair_features(pairs, mirna_features(mirnas, popularity), target_features(sequences))
    probabilities[pairs.transcript, pairs.mirna] = _ranker(atlas).predict(features)
    rows = _best(probabilities, popularity, genes, top)
    shown = found.merge(
        rows[["row", "column"]].reset_index(names="pair"),
        left_on=["transcript", "mirna"],
        right_on=["row", "column"],
    )
    return rows.assign(
        method="seed sites, from sequence", evidence=rows.index.map(sites.describe(shown, by="pair"))
    )


def similar(atlas: Atlas, transcripts: Transcripts, top: int = 10) -> pd.DataFrame:
    """The lncRNAs nearest to each transcript in the embedding."""
    nodes, cosines = _nearest(atlas, transcripts, top)
    queries = np.array(list(transcripts), object).repeat(nodes.shape[1])
    return described(atlas, placed_genes(atlas)[nodes.ravel()], cosines.ravel(), queries)


def _nearest(atlas: Atlas, transcripts: Transcripts, k: int) -> tuple[np.ndarray, np.ndarray]:
    lncrnas = np.flatnonzero(atlas.classes[placed_genes(atlas)] == LNCRNA)
    encoded = unit_rows(kmer_encoder.encode(atlas.arrays("embedding/encoder"), _checked(transcripts)))
    nearest, cosines = top_products(encoded, embedding(atlas)[lncrnas], k)
    return lncrnas[nearest], cosines


def places(atlas: Atlas, transcripts: Transcripts) -> pd.DataFrame:
    """`recognised`, with each transcript's `x` and `y` on the default map."""
    around = maps.points(atlas, maps.Settings())[_nearest(atlas, transcripts, 10)[0]]
    # The most central neighbour, since the mean of two islands lies in the sea.
    central = np.linalg.norm(around[:, :, None] - around[:, None], axis=3).sum(axis=2).argmin(axis=1)
    x, y = around[np.arange(len(around)), central].T
    return recognised(atlas, transcripts).assign(x=x, y=y)


def recognised(atlas: Atlas, transcripts: Transcripts) -> pd.DataFrame:
    """The atlas's lncRNA (`gene`, or -1) whose fingerprint each transcript holds."""
    owners, prints = (
        atlas.table("transcripts/used").gene.to_numpy(),
        atlas.arrays("transcripts/fingerprints"),
    )
    matched = [owners[sketch.recognise(sequence, prints)[0]] for sequence in transcripts.values()]
    return pd.DataFrame(
        {
            "query": list(transcripts),
            "length": [len(sequence) for sequence in transcripts.values()],
            "gene": [genes[0] if len(genes) else -1 for genes in matched],
            "recognised_as": [", ".join(atlas.labels[genes[:3]]) for genes in matched],
            "gene_id": [atlas.ids[genes[0]] if len(genes) else "" for genes in matched],
        }
    )

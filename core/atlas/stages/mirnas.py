"""Each lncRNA's likeliest miRNAs, predicted without its own labels, and their sites."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from core.arrays import top_columns
from core.atlas.packing import rounded
from core.atlas.stage import Inputs, Outputs, Stage, require
from core.calibration import expected_from_popularity, priority
from core.dataset import MIRNA
from core.evaluation import rna2rna_lncrnas as evaluation
from core.evaluation.report import Report
from core.evidence.mirna_targets import SitePairs
from core.rna2rna.distance import directed_distances
from core.rna2rna.mirna_ranker import MirnaRanker
from core.rna2rna.sites import find_sites


def run(inputs: Inputs) -> Outputs:
    sites = SitePairs(inputs.data)
    require(
        sites.known.sum() >= 100 and sites.labels.sum() >= 50,
        "the recipe has under 100 miRNA-lncRNA pairs with sequences",
    )
    embedding = inputs.earlier("blind_embedding/vectors")["by_gene"]
    distances = directed_distances(embedding[sites.mirnas], embedding[sites.lncrnas])
    report = Report()
    probabilities = evaluation.mirnas_out_of_fold(report, sites, distances, inputs.seed, inputs.progress)
    popularity = sites.known.mean(axis=0)
    for_new = MirnaRanker(random_state=inputs.seed).fit(
        sites.features(popularity), sites.labels, sites.pairs.transcript.to_numpy()
    )
    best = _best(sites, probabilities, popularity, inputs.parameters)
    about = {"sources": sites.sources, "mirnas": sites.mirnas.tolist(), "popularity": popularity.tolist()}
    return Outputs(
        {
            "predictions": best,
            "sites": _shown_sites(inputs, sites, best),
            "model": about | dict(inputs.parameters),
            "ranker": for_new.to_document(),
            **report.tables(),
        }
    )


def _best(
    sites: SitePairs, probabilities: np.ndarray, popularity: np.ndarray, kept: Mapping[str, int]
) -> pd.DataFrame:
    lift = probabilities / expected_from_popularity(probabilities, popularity)
    order = np.where(probabilities > 0, priority(probabilities, lift), -np.inf)
    chosen = np.zeros(probabilities.shape, bool)
    np.put_along_axis(chosen, top_columns(order, kept["per_lncrna"])[0], True, axis=1)
    np.put_along_axis(chosen.T, top_columns(probabilities.T, kept["per_mirna"])[0], True, axis=1)
    row, column = at = np.nonzero(chosen & (probabilities > 0))
    return pd.DataFrame(
        {
            "gene": sites.lncrnas[row].astype(np.int32),
            "partner": sites.mirnas[column].astype(np.int32),
            "probability": rounded(probabilities[at]),
            "lift": rounded(lift[at]),
        }
    )


def _shown_sites(inputs: Inputs, sites: SitePairs, best: pd.DataFrame) -> pd.DataFrame:
    """Of the predictions and the open sources' pairs. Those of other known pairs would betray them."""
    sequences, mirnas = inputs.data.sequences_of("transcript"), inputs.data.of_class(MIRNA)
    known = inputs.open_data.reported("miRNA-lncRNA").rename(
        columns={"target": "gene", "regulator": "partner"}
    )
    bound = np.intersect1d(known.gene, sites.lncrnas)
    scans = (
        (best, sites.sites, sites.lncrnas, sites.mirnas),
        (known, find_sites(sequences[bound].tolist(), sequences[mirnas].tolist()), bound, mirnas),
    )
    parts = [
        found.assign(gene=lncrnas[found.transcript], partner=scanned[found.mirna]).merge(
            pairs[["gene", "partner"]].drop_duplicates()
        )
        for pairs, found, lncrnas, scanned in scans
    ]
    columns = {"gene": "int32", "partner": "int32", "position": "int32", "type": "int8", "run": "int8"}
    return pd.concat(parts)[list(columns)].astype(columns).drop_duplicates().sort_values(list(columns))


STAGE = Stage(
    "mirnas",
    run,
    tables=("genes", "sequences", "expression", "interactions"),
    after=("blind_embedding",),
    parameters={"per_lncrna": 40, "per_mirna": 100},
)

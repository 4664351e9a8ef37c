"""Ranks miRNA-target pairs on their sites, their degrees and their distance together."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from core.calibration import calibrate, fit_calibration
from core.rna2rna.sites import SITE_TYPES, seed_of


def site_features(sites: pd.DataFrame, lengths: np.ndarray) -> pd.DataFrame:
    """A row per `transcript` and `mirna` with a site: each type's count, and its best site."""
    quality = 100 * np.minimum(sites.type, 2).astype(np.int16) + 2 * sites.pairs + sites.run
    ranked = sites.take(np.lexsort((-quality, sites.mirna, sites.transcript)))
    starts = np.flatnonzero(
        np.diff(ranked.transcript.to_numpy(np.int64) << 32 | ranked.mirna.to_numpy(), prepend=-1)
    )
    best = ranked.take(starts).reset_index(drop=True)
    counts = {
        name: np.add.reduceat(ranked.type.to_numpy() == code, starts, dtype=np.int16)
        for code, name in enumerate(SITE_TYPES)
    }
    return best.drop(columns="position").assign(
        **counts,
        longest_run=np.maximum.reduceat(ranked.run.to_numpy(), starts),
        place=(best.position / lengths[best.transcript]).astype(np.float32),
    )


def mirna_features(mirnas: Sequence[str], share: np.ndarray) -> pd.DataFrame:
    """`share` is the part of all targets that each miRNA is known to bind."""
    seeds = pd.Series([seed_of(mirna) for mirna in mirnas], dtype="str")
    return pd.DataFrame(
        {
            "popularity": share,
            "family_popularity": pd.Series(share).groupby(seeds).transform("max"),
            "seed_gc": seeds.str.count("[GC]"),
            "seed_cpg": seeds.str.count("CG"),
            "starts_with_u": [mirna.startswith("T") for mirna in mirnas],
            "mirna_length": [len(mirna) for mirna in mirnas],
        },
        dtype=np.float32,
    )


def target_features(transcripts: Sequence[str]) -> pd.DataFrame:
    """NaN where there is no sequence."""
    sequences = pd.Series(transcripts, dtype="str")
    length = sequences.str.len().where(sequences != "")
    gc = (sequences.str.count("G") + sequences.str.count("C")) / length
    return pd.DataFrame({"length": length, "gc": gc}, dtype=np.float32)


def pair_features(
    pairs: pd.DataFrame, of_mirnas: pd.DataFrame, of_targets: pd.DataFrame
) -> pd.DataFrame:
    """Joins rows that have a `transcript` and a `mirna` to the features of both."""
    own = pairs.drop(columns=["transcript", "mirna"])
    parts = (own, of_mirnas.take(pairs.mirna), of_targets.take(pairs.transcript))
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1).astype(np.float32)


class MirnaRanker:
    """Boosted trees on `pair_features`, calibrated on a tenth of the targets kept from them."""

    def __init__(self, *, trees: int = 150, random_state: int = 0) -> None:
        self.trees = trees
        self.random_state = random_state

    def fit(self, features: pd.DataFrame, labels: np.ndarray, targets: np.ndarray) -> Self:
        import lightgbm

        rng = np.random.default_rng(self.random_state)
        checked = (rng.permutation(targets.max() + 1) % 10 == 0)[targets]
        # Most pairs are negatives that teach nothing new; calibration puts the odds right again.
        rate = 8 * labels.mean()
        shown = ~checked & (labels | (rng.random(len(labels)) < rate))
        settings = {
            "objective": "binary",
            "learning_rate": 0.08,
            "num_leaves": 31,
            "min_data_in_leaf": 50,
            "lambda_l2": 10,
            "feature_fraction": 0.8,
            "seed": self.random_state,
            "deterministic": True,
            "force_row_wise": True,
            "verbose": -1,
        }
        self.trees_ = lightgbm.train(
            settings, lightgbm.Dataset(features[shown], labels[shown]), self.trees
        )
        checked |= not checked.any()
        self.knots_ = fit_calibration(self._margins(features[checked]), labels[checked])
        return self

    def predict(self, features: pd.DataFrame) -> np.ndarray:
        return calibrate(self._margins(features), self.knots_)

    def to_document(self) -> dict[str, Any]:
        return {"trees": self.trees_.model_to_string(), "knots": self.knots_.tolist()}

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> Self:
        import lightgbm

        ranker = cls()
        ranker.trees_ = lightgbm.Booster(model_str=document["trees"])
        ranker.knots_ = np.array(document["knots"])
        return ranker

    def _margins(self, features: pd.DataFrame) -> np.ndarray:
        if features.empty:
            return np.empty(0)
        return np.asarray(self.trees_.predict(features[self.trees_.feature_name()], raw_score=True))

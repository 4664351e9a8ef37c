"""Ranks miRNA-target pairs on their sites, their degrees and their distance together."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd

from core.calibration import calibrate, fit_calibration
from core.rna2rna.sites import SITE_TYPES, seed_of

_MEMBERS = 3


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
    """NaN where there is no sequence. They are coarse, or the trees would know a long target by them."""
    sequences = pd.Series(transcripts, dtype="str")
    length = sequences.str.len().where(sequences != "")
    gc = (sequences.str.count("G") + sequences.str.count("C")) / length
    return pd.DataFrame(
        {"length": np.round(np.log2(length.clip(upper=8000))), "gc": np.round(10 * gc)}, dtype=np.float32
    )


def pair_features(pairs: pd.DataFrame, of_mirnas: pd.DataFrame, of_targets: pd.DataFrame) -> pd.DataFrame:
    """Joins rows that have a `transcript` and a `mirna` to the features of both."""
    own = pairs.drop(columns=["transcript", "mirna"])
    parts = (own, of_mirnas.take(pairs.mirna), of_targets.take(pairs.transcript))
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1).astype(np.float32)


class MirnaRanker:
    """Three sets of boosted trees on `pair_features`, each calibrated on the third of targets it lacked."""

    def __init__(self, *, trees: int = 100, random_state: int = 0) -> None:
        self.trees = trees
        self.random_state = random_state

    def fit(self, features: pd.DataFrame, labels: np.ndarray, targets: np.ndarray) -> Self:
        import lightgbm

        rng = np.random.default_rng(self.random_state)
        left_out = (rng.permutation(targets.max() + 1) % _MEMBERS)[targets]
        settings = {
            "objective": "binary",
            "learning_rate": 0.1,
            "min_data_in_leaf": 50,
            "lambda_l2": 10,
            "feature_fraction": 0.8,
            "seed": self.random_state,
            "deterministic": True,
            "force_row_wise": True,
            "verbose": -1,
        }
        self.members_, unseen = [], np.zeros(len(labels))
        for member in range(_MEMBERS):
            # Most pairs are negatives that teach nothing new; calibration puts the odds right again.
            shown = (left_out != member) & (labels | (rng.random(len(labels)) < 6 * labels.mean()))
            trees = lightgbm.train(settings, lightgbm.Dataset(features[shown], labels[shown]), self.trees)
            unseen[left_out == member] = _margins(trees, features[left_out == member])
            self.members_.append(trees)
        self.knots_ = fit_calibration(unseen, labels, least=min(1000, len(labels) // 10))
        return self

    def predict(self, features: pd.DataFrame) -> np.ndarray:
        return calibrate(np.mean([_margins(trees, features) for trees in self.members_], axis=0), self.knots_)

    def to_document(self) -> dict[str, Any]:
        return {
            "members": [trees.model_to_string() for trees in self.members_],
            "knots": self.knots_.tolist(),
        }

    @classmethod
    def from_document(cls, document: Mapping[str, Any]) -> Self:
        import lightgbm

        ranker = cls()
        ranker.members_ = [lightgbm.Booster(model_str=text) for text in document["members"]]
        ranker.knots_ = np.array(document["knots"])
        return ranker


def _margins(trees: Any, features: pd.DataFrame) -> np.ndarray:
    return trees.predict(features[trees.feature_name()], raw_score=True) if len(features) else np.empty(0)

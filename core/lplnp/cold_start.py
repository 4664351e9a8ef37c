"""Protein partners of lncRNAs that have no known partner, from their traits alone."""

from collections.abc import Iterable, Mapping
from typing import Self

import numpy as np
from scipy.special import expit, logit

from core import kmers, perceptron
from core.calibration import calibrate, fit_calibration


def sequence_traits(sequences: Iterable[str]) -> np.ndarray:
    """Log length, then the roots of the 2-, 3- and 4-mer shares. No sequence gives zeros."""
    sequences = list(sequences)
    length = np.log1p([len(sequence) for sequence in sequences], dtype=np.float32)
    return np.column_stack([length, np.sqrt(kmers.frequencies(sequences, 2, 3, 4))])


class ColdStartPredictor:
    """A network from traits to proteins, calibrated on training lncRNAs that it was not shown.

    `emphasis` scales each standardised trait, so that hundreds of k-mers do not drown one length.
    `weights_` is everything needed to predict, as plain arrays.
    """

    def __init__(self, *, epochs: int = 30, random_state: int = 0) -> None:
        self.epochs = epochs
        self.random_state = random_state

    @classmethod
    def from_weights(cls, weights: Mapping[str, np.ndarray]) -> Self:
        predictor = cls()
        predictor.weights_ = dict(weights)
        return predictor

    def fit(self, traits: np.ndarray, pairs: np.ndarray, emphasis: np.ndarray | float = 1) -> Self:
        """A missing trait is NaN."""
        present = np.ma.masked_invalid(traits)
        spread = present.std(axis=0).filled(0)
        self.weights_ = {
            "centre": present.mean(axis=0).filled(0).astype(np.float32),
            "scale": (emphasis / np.where(spread > 1e-6, spread, np.inf)).astype(np.float32),
        }
        inputs, known = self._inputs(traits), (pairs > 0).astype(np.float32)
        order = np.random.default_rng(self.random_state).permutation(len(pairs))
        checked, shown = np.split(order, [max(1, len(order) // 10)])

        def draw(rng: np.random.Generator) -> perceptron.Batch:
            rows = rng.choice(shown, 256)
            return inputs[rows], known[rows], None

        self.weights_ |= perceptron.train(
            draw,
            known.mean(axis=0),
            hidden=(256, 128),
            steps=max(50, self.epochs * len(shown) // 256),
            seed=self.random_state,
        )
        self.weights_["knots"] = fit_calibration(self.logits(traits[checked]), known[checked])
        self.weights_["popularity"] = known.mean(axis=0)
        return self

    def logits(self, traits: np.ndarray) -> np.ndarray:
        return perceptron.logits(self.weights_, self._inputs(traits))

    def predict(self, traits: np.ndarray) -> np.ndarray:
        """Probabilities, lncRNAs x proteins."""
        return calibrate(self.logits(traits), self.weights_["knots"])

    def _inputs(self, traits: np.ndarray) -> np.ndarray:
        scaled = (traits - self.weights_["centre"]) * self.weights_["scale"]
        return np.clip(np.nan_to_num(scaled), -6, 6).astype(np.float32)


def expected_from_popularity(probabilities: np.ndarray, popularity: np.ndarray) -> np.ndarray:
    """Each pair's chance if a lncRNA spread its expected partners by the proteins' popularity.

    Against the bare popularity, a long, abundant lncRNA would be lifted for every protein.
    """
    odds = logit(np.clip(popularity, 1e-5, 1 - 1e-5))
    total = probabilities.sum(axis=-1, keepdims=True)
    shift = np.zeros_like(total, dtype=float)
    for _ in range(12):
        expected = expit(odds + shift)
        slope = (expected * (1 - expected)).sum(axis=-1, keepdims=True)
        shift += np.clip((total - expected.sum(axis=-1, keepdims=True)) / slope, -1, 1)
    return expit(odds + shift)

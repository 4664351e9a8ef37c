"""Protein partners of lncRNAs that have no known partner, from their traits alone."""

from collections.abc import Iterable, Mapping
from typing import Self

import numpy as np

from core import kmers, perceptron
from core.calibration import calibrate, fit_calibration

_NOISE = 1.5
_ENDS = (slice(50), slice(150), slice(150, 400), slice(-150, None), slice(-30, None))


def sequence_traits(sequences: Iterable[str]) -> np.ndarray:
    """Log length; roots of the 2-, 3- and 4-mer shares; the composition of the ends.

    The 5' end tells of the promoter, such as a CpG island. No sequence gives zeros.
    """
    sequences = list(sequences)
    length = np.log1p([len(sequence) for sequence in sequences], dtype=np.float32)
    ends = [kmers.frequencies((s[part] for s in sequences), 1, 2) for part in _ENDS]
    return np.column_stack(
        [length, np.sqrt(np.hstack([kmers.frequencies(sequences, 2, 3, 4), *ends]))]
    )


class ColdStartPredictor:
    """A network from traits to proteins, calibrated on training lncRNAs that it was not shown.

    `emphasis` scales each standardised trait, so that hundreds of k-mers do not drown one length.
    `weights_` is everything needed to predict, as plain arrays.
    """

    def __init__(self, *, epochs: int = 20, random_state: int = 0) -> None:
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

        # The many weak traits are blurred, or the network would learn each lncRNA by heart.
        blur = np.float32(emphasis * (1 - np.asarray(emphasis)))

        def draw(rng: np.random.Generator) -> perceptron.Batch:
            rows = rng.choice(shown, 256)
            noise = _NOISE * rng.standard_normal(inputs[rows].shape, np.float32) * blur
            return inputs[rows] + noise, known[rows], None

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

"""Protein partners of lncRNAs that have no known partner, from their traits alone."""

from collections.abc import Iterable, Mapping
from typing import Self

import numpy as np

from core import kmers, perceptron
from core.calibration import calibrate, fit_calibration

_NOISE, _MEMBERS = 1.5, 4
_ENDS = (slice(50), slice(150), slice(150, 400), slice(-150, None), slice(-30, None))


def sequence_traits(sequences: Iterable[str]) -> np.ndarray:
    """Log length; roots of the 2-, 3- and 4-mer shares; the composition of the ends.

    The 5' end tells of the promoter, such as a CpG island. No sequence gives zeros.
    """
    sequences = list(sequences)
    length = np.log1p([len(sequence) for sequence in sequences], dtype=np.float32)
    ends = [kmers.frequencies((s[part] for s in sequences), 1, 2) for part in _ENDS]
    return np.column_stack([length, np.sqrt(np.hstack([kmers.frequencies(sequences, 2, 3, 4), *ends]))])


class ColdStartPredictor:
    """Four networks from traits to proteins. Each is kept from a quarter of the lncRNAs, to calibrate on.

    `emphasis` scales each standardised trait, so that hundreds of k-mers do not drown one length.
    `weights_` is everything needed to predict, as plain arrays.
    """

    def __init__(self, *, epochs: int = 15, random_state: int = 0) -> None:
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
        # The many weak traits are blurred, or a network would learn each lncRNA by heart.
        blur = np.float32(_NOISE * emphasis * (1 - np.asarray(emphasis)))
        left_out = np.random.default_rng(self.random_state).permutation(len(pairs)) % _MEMBERS
        unseen = np.zeros(known.shape, np.float32)
        for member in range(_MEMBERS):

            def draw(rng: np.random.Generator, member: int = member) -> perceptron.Batch:
                rows = rng.choice(np.flatnonzero(left_out != member), 256)
                noise = blur * rng.standard_normal(inputs[rows].shape, np.float32)
                return inputs[rows] + noise, known[rows], None

            steps, seed = (max(50, self.epochs * len(pairs) // 256), self.random_state * _MEMBERS + member)
            network = perceptron.train(draw, known.mean(axis=0), hidden=(192, 96), steps=steps, seed=seed)
            unseen[left_out == member] = perceptron.logits(network, inputs[left_out == member])
            self.weights_ |= {
                f"{member}.{name}": values.astype(np.float16) for name, values in network.items()
            }
        self.weights_["knots"] = fit_calibration(unseen, known)
        self.weights_["popularity"] = known.mean(axis=0)
        return self

    def logits(self, traits: np.ndarray) -> np.ndarray:
        inputs = self._inputs(traits)
        networks = (
            {name[2:]: values for name, values in self.weights_.items() if name.startswith(f"{member}.")}
            for member in range(_MEMBERS)
        )
        return np.mean([perceptron.logits(network, inputs) for network in networks], axis=0)

    def predict(self, traits: np.ndarray) -> np.ndarray:
        """Probabilities, lncRNAs x proteins."""
        return calibrate(self.logits(traits), self.weights_["knots"])

    def _inputs(self, traits: np.ndarray) -> np.ndarray:
        scaled = (traits - self.weights_["centre"]) * self.weights_["scale"]
        return np.clip(np.nan_to_num(scaled), -6, 6).astype(np.float32)

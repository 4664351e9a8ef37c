"""The default predictor for lncRNAs with known partners: LPLNP blended with a learned model."""

from typing import Self

import numpy as np
from scipy.special import expit

from core import perceptron
from core.arrays import principal_components, standardised
from core.calibration import calibrate, fit_calibration
from core.lplnp.cold_start import sequence_traits
from core.lplnp.model import LPLNP, Features

_HIDDEN_SHARE = 0.2
_FEWEST_PAIRS = 100


def hide_pairs(pairs: np.ndarray, share: float, seed: int) -> np.ndarray:
    """A mask over a random share of the known pairs."""
    known = np.random.default_rng(seed).permutation(np.flatnonzero(pairs))
    hidden = np.zeros(pairs.shape, bool)
    hidden.flat[known[: round(share * len(known))]] = True
    return hidden


def side_traits(transcripts: list[str] | None, expression: np.ndarray | None) -> np.ndarray | None:
    """A few columns that sum up sequence and expression, for `PartnerPredictor`'s network."""
    blocks = []
    if transcripts is not None:
        sequence = sequence_traits(transcripts)
        blocks += [sequence[:, :1], principal_components(sequence[:, 1:], 8)]
    if expression is not None:
        blocks.append(principal_components(np.log1p(np.abs(expression)) * np.sign(expression), 8))
    return np.hstack(blocks) if blocks else None


class PartnerPredictor:
    """Blends LPLNP with a denoising network.

    The blend is a logistic regression, fitted by hiding a fifth of the given pairs and finding
    them again. `probabilities_` are therefore the chance that an unknown pair would be reported
    by a screen that adds a quarter to the table. Under 100 pairs there is too little to learn
    from: `probabilities_` is None, and `scores_` are plain LPLNP's.
    """

    def __init__(self, *, random_state: int = 0) -> None:
        self.random_state = random_state

    def fit(
        self,
        pairs: np.ndarray,
        features: Features | None = None,
        *,
        traits: np.ndarray | None = None,
        lplnp: LPLNP | None = None,
    ) -> Self:
        """`pairs` is lncRNAs x proteins: zero if unknown, else the number of experiments.

        `features` feed LPLNP's views, and the lncRNAs' `traits` the network. An `lplnp` already
        fitted to these pairs saves fitting it again.
        """
        from sklearn.linear_model import LogisticRegression

        self.lplnp_ = lplnp or LPLNP().fit(pairs, features)
        self.probabilities_: np.ndarray | None = None
        known = np.count_nonzero(pairs)
        if known < _FEWEST_PAIRS or known == pairs.size:
            self.scores_ = self.lplnp_.predict()
            return self
        side = np.empty((len(pairs), 0)) if traits is None else standardised(traits)
        # A small table is cheap to hide from several times, and once would be noisy.
        rounds = int(np.clip(20_000 // known, 1, 3))
        seeds = [10 * self.random_state + round_ for round_ in range(rounds)]
        evidence, found = [], []
        for seed in seeds:
            hidden = hide_pairs(pairs, _HIDDEN_SHARE, seed)
            left = np.where(hidden, 0, pairs)
            inner = self._evidence(left, self.lplnp_.with_pairs(left), side, [seed])
            # A lncRNA with no pair to hide would teach that an empty profile means no partner.
            candidates = (left == 0) & pairs.any(axis=1, keepdims=True)
            evidence.append(inner[candidates])
            found.append(hidden[candidates])
        x, y = np.concatenate(evidence, dtype=float), np.concatenate(found)
        self.blend_ = LogisticRegression(solver="newton-cholesky").fit(x, y)
        knots = fit_calibration(self.blend_.decision_function(x), y)
        final = self._evidence(pairs, self.lplnp_, side, seeds)
        margin = final @ self.blend_.coef_[0] + self.blend_.intercept_
        self.scores_ = expit(margin)
        self.probabilities_ = calibrate(margin, knots)
        return self

    def _evidence(self, pairs: np.ndarray, lplnp: LPLNP, side: np.ndarray, seeds: list[int]) -> np.ndarray:
        """lncRNAs x proteins x the network's logit, LPLNP's log score, and whether the profile is empty."""
        learned = np.mean([self._denoise(pairs, side, seed) for seed in seeds], axis=0)
        empty = np.broadcast_to(~pairs.any(axis=1, keepdims=True), pairs.shape)
        return np.stack([learned, np.log(np.maximum(lplnp.predict(), 0) + 0.01), empty], axis=-1)

    def _denoise(self, pairs: np.ndarray, side: np.ndarray, seed: int) -> np.ndarray:
        """Logits from a network that learns which of a profile's blanks were hidden pairs."""
        strength = np.log2(1 + pairs, dtype=np.float32)
        labelled = np.flatnonzero(pairs.any(axis=1))

        def inputs(profiles: np.ndarray, traits: np.ndarray) -> np.ndarray:
            degree = np.count_nonzero(profiles, axis=1)[:, None]
            return np.hstack([profiles, np.log1p(degree), degree == 0, 0.3 * traits], dtype="f4")

        def draw(rng: np.random.Generator) -> perceptron.Batch:
            rows = rng.choice(labelled, 256)
            whole = strength[rows]
            shown = whole * (rng.random(whole.shape, np.float32) > 0.3)
            blurred = side[rows] + rng.standard_normal(side[rows].shape, np.float32)
            return inputs(shown, blurred), whole > 0, shown == 0

        # A small table is soon learned by heart, so it gets a smaller network and more decay.
        large = len(labelled) > 3000
        weights = perceptron.train(
            draw,
            0.3 * (pairs > 0).mean(axis=0),
            hidden=(256, 256) if large else (128, 128),
            steps=int(np.clip(len(labelled) // 6, 600, 2500)),
            seed=seed,
            rate=3e-3 if large else 1e-2,
            decay=min(2, 2000 / len(labelled)),
        )
        return perceptron.logits(weights, inputs(strength, side))

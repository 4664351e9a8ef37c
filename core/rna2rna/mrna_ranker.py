"""Ranks the coding genes that a lncRNA may regulate."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from scipy.special import expit


class MrnaRanker:
    """Two logistic regressions: on the targets' popularity alone, and on that with each pair's links.

    A few thousand known pairs support no more. Their ratio is the lift.
    """

    def __init__(self, *, random_state: int = 0) -> None:
        self.random_state = random_state

    def fit(self, links: Mapping[str, np.ndarray], popularity: np.ndarray, known: np.ndarray) -> Self:
        """Each of `links`, like `known`, is lncRNAs x mRNAs. The first column of `popularity` is
        the log of 1 + the number of these lncRNAs that regulate the mRNA."""
        from sklearn.linear_model import LogisticRegression

        # Pairs with no sign of a link are thinned out, and weighted up to match.
        rate = np.where(known | (links["near"] > 0), 1, min(1, 200 * known.mean()))
        used = np.random.default_rng(self.random_state).random(known.shape) < rate
        studied = popularity[np.nonzero(used)[1]].astype(float)
        # A new lncRNA's own pair is never counted in its target's popularity.
        studied[:, 0] = np.log(np.exp(studied[:, 0]) - known[used])
        both = np.column_stack([studied, *(values[used] for values in links.values())])
        self.prior_, self.model_ = (
            LogisticRegression(solver="newton-cholesky").fit(x, known[used], 1 / rate[used])
            for x in (studied, both)
        )
        return self

    def predict(self, links: Mapping[str, np.ndarray], popularity: np.ndarray) -> np.ndarray:
        of_target, of_pair = np.split(self.model_.coef_[0].astype("f4"), [popularity.shape[1]])
        margin = popularity @ of_target + np.float32(self.model_.intercept_[0])
        return expit(sum((w * values for w, values in zip(of_pair, links.values(), strict=True)), margin))

    def expected(self, popularity: np.ndarray) -> np.ndarray:
        return self.prior_.predict_proba(popularity)[:, 1].astype(np.float32)

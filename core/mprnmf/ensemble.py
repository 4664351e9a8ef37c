"""The default predictor of functions: a network on MPrNMF's factors, blended with the views' votes."""

from typing import Self

import numpy as np
from scipy import sparse

from core import perceptron
from core.arrays import normalised, unit_rows
from core.calibration import fit_calibration
from core.mprnmf import thinning
from core.mprnmf.factorisation import MPrNMF
from core.mprnmf.scoring import Labels, Scorer
from core.mprnmf.views import DISEASE, VIEWS, Links, Profiles, link
from core.progress import Progress, silent

_BLEND_ROWS = 1_500_000


class FunctionPredictor:
    """Learns from annotated genes, both as they are and thinned to look like lncRNAs.

    An eighth of the genes is kept from the network. The blend is fitted on those, and the
    probabilities are calibrated on their thinned copies.
    """

    def __init__(self, *, k: int = 52, steps: int = 1500, random_state: int = 0) -> None:
        self.k = k
        self.steps = steps
        self.random_state = random_state

    def fit(
        self,
        genes: Profiles,
        labels: Labels,
        lncrnas: Profiles,
        families: sparse.csr_array,
        progress: Progress = silent,
    ) -> Self:
        """`lncrnas` show how little evidence to expect. `families` has a row for every gene number."""
        rng = np.random.default_rng(self.random_state)
        self.genes_, self.labels_, self.families_ = genes, labels, families
        factors = MPrNMF(self.k, random_state=self.random_state).fit(labels.matrix).gene_factors_
        self.factors_ = np.sqrt(factors / np.maximum(factors.mean(axis=0), 1e-9))
        self.factors_ -= self.factors_.mean(axis=0)
        progress(0.1, "linking genes")
        studied = thinning.well_studied(lncrnas)
        copies = [(thinning.without_protein_advantage(genes, lncrnas, rng), False)]
        copies += [(thinning.thinned(genes, donors, rng), True) for donors in (studied, lncrnas, lncrnas)]
        links = [self.link(profiles, thin=thin) for profiles, thin in copies]
        inputs = np.stack([self._inputs(*copy, own) for copy, own in zip(copies, links, strict=True)])
        checked, shown = np.split(rng.permutation(len(genes.genes)), [len(genes.genes) // 8])

        def draw(rng: np.random.Generator) -> perceptron.Batch:
            rows = rng.choice(shown, 256)
            version = rng.choice(len(copies), len(rows), p=[0.4, 0.2, 0.2, 0.2])
            counted = labels.annotated[rows].astype(np.float32) @ labels.in_aspect.T
            return inputs[version, rows], labels.matrix[rows].toarray(), counted

        progress(0.3, "training the network")
        steps = min(self.steps, 50 + len(shown) // 4)
        self.network_ = perceptron.train(
            draw, labels.prior, hidden=(384, 128), steps=steps, seed=self.random_state, decay=0.3
        )
        progress(0.8, "blending and calibrating")
        self.weights_ = {"output": self.network_["w2"], "bias": self.network_["b2"]}
        scorers = [
            Scorer(labels, own, perceptron.last_hidden(self.network_, x), self.weights_)
            for own, x in zip(links, inputs, strict=True)
        ]
        self.weights_["blend"] = _fit_blend(scorers[:3], checked, rng)
        self.weights_["knots"] = _fit_knots(scorers[3], checked)
        return self

    def link(self, queries: Profiles, *, thin: bool) -> Links:
        links = link(queries, self.genes_)
        if not thin:
            return links
        paralogues = self.families_[queries.genes] @ self.families_[self.genes_.genes].T
        return thinning.without_paralogues(links, paralogues)

    def scorer(self, queries: Profiles, links: Links, *, thin: bool = True) -> Scorer:
        """`thin` is false only for coding genes that keep their own expression levels."""
        hidden = perceptron.last_hidden(self.network_, self._inputs(queries, thin, links))
        return Scorer(self.labels_, links, hidden, self.weights_)

    def _inputs(self, queries: Profiles, thin: bool, links: Links) -> np.ndarray:
        levels = np.log1p(queries.tpm)
        blocks = [levels / 3, 4 * unit_rows(levels, centre=True), np.full((len(levels), 1), thin)]
        blocks.append(queries.sets[DISEASE].toarray() / 2)
        for view in VIEWS:
            blocks += [normalised(links[view]) @ self.factors_, np.log1p(links[view].sum(axis=1))[:, None]]
        return np.hstack(blocks, dtype=np.float32)


def _fit_blend(scorers: list[Scorer], rows: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Logistic regression on all of the genes' terms and a sample of the terms that they lack."""
    from sklearn.linear_model import LogisticRegression

    labels = scorers[0].labels
    terms, has = np.arange(len(labels.aspect)), labels.matrix[rows].toarray() > 0
    rate = min(1, _BLEND_ROWS / (len(scorers) * has.size))
    x, y = [], []
    for scorer in scorers:
        used = labels.annotated[rows][:, labels.aspect] & (has | (rng.random(has.shape) < rate))
        x.append(np.column_stack([np.broadcast_to(v, has.shape)[used] for v in scorer.inputs(rows, terms)]))
        y.append(has[used])
    model = LogisticRegression(solver="newton-cholesky", fit_intercept=False)
    return model.fit(np.vstack(x, dtype=float), np.concatenate(y)).coef_[0].astype(np.float32)


def _fit_knots(scorer: Scorer, rows: np.ndarray) -> np.ndarray:
    labels = scorer.labels
    margins = scorer.margins(rows, np.arange(len(labels.aspect)))
    counted = labels.annotated[rows][:, labels.aspect]
    return fit_calibration(margins[counted], labels.matrix[rows].toarray()[counted])

"""LPLNP: a weighted sum of propagations, one for each view of the lncRNAs or of the proteins."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from core.lplnp.neighbourhoods import neighbourhood_weights
from core.lplnp.propagation import propagate

LNCRNA_PROFILE, PROTEIN_PROFILE = "lncRNA profile", "protein profile"
COMPOSITION, EXPRESSION, CTD = "composition", "expression", "CTD"
PROTEIN_VIEWS = (PROTEIN_PROFILE, CTD)

Features = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class View:
    neighbours: int
    alpha: float
    weight: float


AUTHORS_VIEWS = {
    LNCRNA_PROFILE: View(100, 0.7, 0.30),
    COMPOSITION: View(800, 0.1, 0.19),
    EXPRESSION: View(100, 0.9, 0.01),
    PROTEIN_PROFILE: View(6, 0.5, 0.40),
    CTD: View(23, 0.3, 0.10),
}


def views_for(n_lncrnas: int, n_proteins: int) -> dict[str, View]:
    """Settings for a table of any size: the authors' α, with k a tenth of the rows, up to 50."""
    near = int(np.clip(n_lncrnas // 10, 3, 50))
    return {
        LNCRNA_PROFILE: View(near, 0.7, 0.40),
        COMPOSITION: View(near, 0.3, 0.10),
        EXPRESSION: View(near, 0.3, 0.10),
        PROTEIN_PROFILE: View(int(np.clip(n_proteins // 4, 2, 12)), 0.5, 0.35),
        CTD: View(int(np.clip(n_proteins // 2, 2, 23)), 0.3, 0.05),
    }


class Contribution(NamedTuple):
    view: str
    neighbour: int
    """A lncRNA known to bind the protein or, in a protein view, a protein that the lncRNA binds."""
    share: float


class LPLNP:
    """Scores every lncRNA-protein pair from the known pairs.

    `views` defaults to `views_for` the table's size. A view without features is left out.
    After `fit`, `graphs_` holds each view's neighbourhood weights, and `views_` its settings,
    which can be given another α or weight without fitting again.
    """

    def __init__(self, views: Mapping[str, View] | None = None) -> None:
        self.views = views

    def fit(self, pairs: np.ndarray, features: Features | None = None) -> Self:
        """`pairs` is lncRNAs x proteins, positive where known. `features` has a matrix per view."""
        self.features_ = dict(features or {})
        available = {LNCRNA_PROFILE, PROTEIN_PROFILE, *self.features_}
        views = self.views or views_for(*pairs.shape)
        self.views_ = {name: view for name, view in views.items() if name in available}
        self.graphs_ = {
            name: neighbourhood_weights(self.features_[name], view.neighbours)
            for name, view in self.views_.items()
            if name in self.features_
        }
        return self._learn_profiles(pairs)

    def with_pairs(self, pairs: np.ndarray) -> Self:
        """A copy for other known pairs: only the two profile views are fitted again."""
        return copy.copy(self)._learn_profiles(pairs)

    def with_lncrnas(self, features: Features) -> Self:
        """A copy with more rows: lncRNAs with no known partner, which take labels and give none."""
        n_new, (n_old, n_proteins) = len(next(iter(features.values()))), self.pairs_.shape
        grown = copy.copy(self)
        grown.pairs_ = np.vstack([self.pairs_, np.zeros((n_new, n_proteins), np.float32)])
        grown.graphs_, grown._scores = dict(self.graphs_), {}
        for name in self.views_.keys() - PROTEIN_VIEWS:
            rows = sparse.csr_array((n_new, n_old))
            if name in features:
                k, known = self.views_[name].neighbours, self.features_[name]
                rows = neighbourhood_weights(features[name], k, among=known)
            grown.graphs_[name] = sparse.vstack([self.graphs_[name], rows], format="csr")
            grown.graphs_[name].resize(n_old + n_new, n_old + n_new)
        return grown

    def view_scores(self, name: str) -> np.ndarray:
        """One view's propagated labels, before weighting."""
        alpha, side = self.views_[name].alpha, np.transpose if name in PROTEIN_VIEWS else np.asarray
        if name not in self._scores or self._scores[name][0] != alpha:
            self._scores[name] = (alpha, side(propagate(self.graphs_[name], side(self.pairs_), alpha)))
        return self._scores[name][1]

    def predict(self) -> np.ndarray:
        """Scores, lncRNAs x proteins."""
        return np.sum([v.weight * self.view_scores(name) for name, v in self.views_.items()], axis=0)

    def predict_row(self, lncrna: int, *, steps: int | None = None) -> np.ndarray:
        """One lncRNA's scores, at the limit or after some `steps`, without scoring the others."""
        row = self.pairs_[lncrna].astype(float)
        scores = np.zeros_like(row)
        for name, view in self.views_.items():
            if name in PROTEIN_VIEWS:
                scores += view.weight * propagate(self.graphs_[name], row, view.alpha, steps=steps)
            else:
                scores += view.weight * self._influence(name, lncrna, steps) @ self.pairs_
        return scores

    def explain(self, lncrna: int, proteins: list[int]) -> list[list[Contribution]]:
        """For each protein, what each known pair adds to its score, largest first."""
        explanations: list[list[Contribution]] = [[] for _ in proteins]
        for name, view in self.views_.items():
            if name not in PROTEIN_VIEWS:
                shares = self._influence(name, lncrna) * self.pairs_[:, proteins].T
            elif self.pairs_[lncrna].any():
                shares = self._influence(name, proteins).T * self.pairs_[lncrna]
            else:
                continue
            for at, neighbour in zip(*np.nonzero(shares * view.weight), strict=True):
                share = float(view.weight * shares[at, neighbour])
                explanations[at].append(Contribution(name, int(neighbour), share))
        return [sorted(parts, key=lambda part: -part.share) for parts in explanations]

    def _influence(self, name: str, nodes: int | list[int], steps: int | None = None) -> np.ndarray:
        """How much of each node's label reaches `nodes`: their rows of (1 - α)(I - αW)⁻¹."""
        graph = self.graphs_[name]
        start = np.equal.outer(np.arange(graph.shape[0]), nodes).astype(float)
        return propagate(graph.T, start, self.views_[name].alpha, steps=steps)

    def _learn_profiles(self, pairs: np.ndarray) -> Self:
        self.pairs_ = (pairs > 0).astype(np.float32)
        self._scores: dict[str, tuple[float, np.ndarray]] = {}
        self.graphs_ = self.graphs_ | {
            name: neighbourhood_weights(profiles, self.views_[name].neighbours)
            for name, profiles in ((LNCRNA_PROFILE, self.pairs_), (PROTEIN_PROFILE, self.pairs_.T))
            if name in self.views_
        }
        return self

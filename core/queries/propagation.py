"""Live LPLNP over the literature's lncRNA-protein pairs, with a user's own if there are any."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import incidence
from core.atlas.load import Atlas, per_atlas
from core.cache import Recomputation
from core.calibration import calibrate, expected_from_popularity, priority
from core.errors import InputError
from core.lplnp.model import CTD, LPLNP, PROTEIN_VIEWS, Contribution, View, views_for
from core.progress import Progress, silent
from core.queries.bounds import within
from core.queries.clip import covered_proteins, place_of
from core.queries.rows import in_words, no_predictions

METHOD = "LPLNP"
VIEW_NAMES = tuple(views_for(1, 1))
ALPHA, NEIGHBOURS = (0.05, 0.95), (2, 100)


@dataclass(frozen=True)
class Settings:
    """None keeps each view's own default. Only the defaults are calibrated."""

    alpha: float | None = None
    neighbours: int | None = None
    weights: tuple[float, ...] | None = None
    """In the order of `VIEW_NAMES`."""

    def __post_init__(self) -> None:
        if self.alpha is not None:
            within("α", self.alpha, ALPHA)
        if self.neighbours is not None:
            within("The number of neighbours", self.neighbours, NEIGHBOURS, whole=True)
        if self.weights is not None:
            for weight in self.weights:
                within("A view's weight", weight, (0, 1))
            if len(self.weights) != len(VIEW_NAMES) or not any(self.weights):
                raise InputError("Give at least one view a weight above 0.")

    def views(self, n_lncrnas: int, n_proteins: int) -> dict[str, View]:
        views = views_for(n_lncrnas, n_proteins)
        weights = self.weights or [view.weight for view in views.values()]
        return {
            name: View(
                view.neighbours if name in PROTEIN_VIEWS else self.neighbours or view.neighbours,
                self.alpha or view.alpha,
                weight / sum(weights),
            )
            for (name, view), weight in zip(views.items(), weights, strict=True)
        }


class Network(NamedTuple):
    """A fitted LPLNP, with the gene numbers of its rows and columns."""

    lncrnas: np.ndarray
    proteins: np.ndarray
    model: LPLNP

    def row(self, lncrna: int) -> int:
        return int(np.flatnonzero(self.lncrnas == lncrna)[0])

    def neighbour(self, part: Contribution) -> int:
        return int((self.proteins if part.view in PROTEIN_VIEWS else self.lncrnas)[part.neighbour])


def fit(atlas: Atlas, settings: Settings, extra: np.ndarray | None = None) -> Network:
    """`extra` is more (lncRNA, protein) pairs."""
    stored = atlas.arrays("propagation/labels")["pairs"]
    pairs = stored if extra is None else np.vstack([stored, extra])
    (lncrnas, row), (proteins, column) = (np.unique(end, return_inverse=True) for end in pairs.T)
    features = _lncrna_features(atlas, lncrnas)
    if CTD in (all_features := atlas.arrays("propagation/features")):
        features[CTD] = _rows(all_features[CTD], np.unique(stored[:, 1]), proteins)
    matrix = incidence(row, column, (len(lncrnas), len(proteins))).toarray()
    return Network(lncrnas, proteins, LPLNP(settings.views(*matrix.shape)).fit(matrix, features))


@Recomputation
def fitted(atlas: Atlas, settings: Settings, progress: Progress = silent) -> Network:
    return fit(atlas, settings)


@per_atlas
def _by_default(atlas: Atlas) -> Network:
    return fit(atlas, Settings())


def network_of(atlas: Atlas, settings: Settings) -> Network:
    return _by_default(atlas) if settings == Settings() else fitted(atlas, settings)


def including(atlas: Atlas, network: Network, lncrnas: list[int]) -> Network:
    """With rows for those of `lncrnas` that have no known partner."""
    new = np.setdiff1d(lncrnas, network.lncrnas)
    features = _lncrna_features(atlas, new)
    if not len(new):
        return network
    grown = network.model.with_lncrnas(features or {"none": np.empty((len(new), 0))})
    return Network(np.append(network.lncrnas, new), network.proteins, grown)


def _lncrna_features(atlas: Atlas, lncrnas: np.ndarray) -> dict[str, np.ndarray]:
    listed, features = (atlas.arrays("propagation/labels")["lncrnas"], atlas.arrays("propagation/features"))
    return {
        view: _rows(values, listed, lncrnas) for view, values in features.items() if view not in PROTEIN_VIEWS
    }


def _rows(values: np.ndarray, listed: np.ndarray, genes: np.ndarray) -> np.ndarray:
    """Zeros for a gene that is not listed, so that the view abstains."""
    places = pd.Index(listed).get_indexer(genes)
    return values[places].astype(np.float32) * (places >= 0)[:, None]


def reason(atlas: Atlas, network: Network, parts: list[Contribution]) -> str:
    """Each view's share of a score, and the labelled neighbours that gave most."""
    total = sum(part.share for part in parts)
    shares: dict[str, float] = {}
    for part in parts:
        shares[part.view] = shares.get(part.view, 0) + part.share / total
    views = ", ".join(
        f"{view} {share:.0%}"
        for view, share in sorted(shares.items(), key=lambda item: -item[1])
        if share >= 0.005
    )
    names = list(dict.fromkeys(atlas.labels[network.neighbour(part)] for part in parts))[:3]
    return f"Spread from the known pairs of {in_words(names)} ({views})"


def _calibrated(atlas: Atlas, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Probability and lift. Where the CLIP model covers a protein, it speaks instead: the lift is 0."""
    network = _by_default(atlas)
    probabilities = calibrate(scores, atlas.arrays("propagation/labels")["knots"])
    lift = probabilities / expected_from_popularity(probabilities, network.model.pairs_.mean(axis=0))
    return probabilities, lift * ~np.isin(network.proteins, covered_proteins(atlas))


def proteins_of(atlas: Atlas, lncrna: int, top: int) -> pd.DataFrame:
    """Predictions for a lncRNA that has known partners, the only kind that is calibrated."""
    if not atlas.has("propagation/labels") or lncrna not in atlas.arrays("propagation/labels")["pairs"][:, 0]:
        return no_predictions()
    network = _by_default(atlas)
    row = network.row(lncrna)
    scores = network.model.predict_row(row) * (network.model.pairs_[row] == 0)
    probabilities, lift = _calibrated(atlas, scores)
    best = [
        int(column)
        for column in np.argsort(-priority(probabilities, lift))[:top]
        if scores[column] > 1e-9 and lift[column] > 1
    ]
    return pd.DataFrame(
        {
            "gene": network.proteins[best],
            "probability": probabilities[best],
            "lift": lift[best],
            "method": METHOD,
            "evidence": [reason(atlas, network, parts) for parts in network.model.explain(row, best)]
            if best
            else [],
        }
    )


def lncrnas_of(atlas: Atlas, protein: int, top: int) -> pd.DataFrame:
    if (
        not atlas.has("propagation/labels")
        or (column := place_of(_by_default(atlas).proteins, protein)) is None
    ):
        return no_predictions()
    network = _by_default(atlas)
    scores = network.model.predict() * (network.model.pairs_ == 0)
    probabilities, lift = _calibrated(atlas, scores)
    best = [
        int(row)
        for row in np.argsort(-scores[:, column])[: min(top, 25)]
        if scores[row, column] > 1e-4 and lift[row, column] > 1
    ]
    return pd.DataFrame(
        {
            "gene": network.lncrnas[best],
            "probability": probabilities[best, column],
            "lift": lift[best, column],
            "method": METHOD,
            "evidence": [reason(atlas, network, network.model.explain(row, [column])[0]) for row in best],
        }
    )

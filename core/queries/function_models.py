"""The two predictors of functions, restored from the atlas."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from core.atlas.load import Atlas, per_atlas
from core.atlas.packing import unpack_sparse
from core.cache import Recomputation
from core.errors import InputError
from core.mprnmf.factorisation import MPrNMF
from core.mprnmf.scoring import Labels, Scorer
from core.mprnmf.views import PAPER_VIEWS, VIEWS, aspect_problem
from core.ontology import ASPECTS
from core.progress import Progress, silent
from core.queries.bounds import one_of, within

RANK, ALPHA = (4, 128), (0.01, 10.0)


@per_atlas
def scorer(atlas: Atlas) -> Scorer:
    model = atlas.arrays("functions/model")
    labels = Labels(
        unpack_sparse(atlas.arrays("functions/labels")),
        model["aspect"],
        unpack_sparse(atlas.arrays("functions/below")).astype(bool),
    )
    files = {view: f"functions/{view.replace(' ', '_')}" for view in VIEWS}
    none = sparse.csr_array((len(model["lncrnas"]), len(model["genes"])), dtype=np.float32)
    links = {
        view: unpack_sparse(atlas.arrays(name)) if atlas.has(name) else none for view, name in files.items()
    }
    return Scorer(
        labels, links, model["hidden"], model | {"output": model["output"] * model["scale"][:, None]}
    )


def terms_of(atlas: Atlas, aspect: str) -> np.ndarray:
    """The model's columns for one aspect."""
    one_of("The aspect", aspect, ASPECTS)
    return np.flatnonzero(atlas.arrays("functions/model")["aspect"] == list(ASPECTS).index(aspect))


def chosen_rank(atlas: Atlas) -> int:
    return int(atlas.document("function_accuracy/chosen")["k"])


@dataclass(frozen=True)
class Settings:
    """Of plain MPrNMF."""

    k: int
    aspect: str = "bp"
    alpha: float = 1.0
    views: tuple[str, ...] = PAPER_VIEWS

    def __post_init__(self) -> None:
        one_of("The aspect", self.aspect, ASPECTS)
        within("k", self.k, RANK, whole=True)
        if self.alpha == 0 or not self.views:
            raise InputError(
                "With α = 0 or no view, nothing links a lncRNA to any gene. Choose a view, and α above 0."
            )
        within("α", self.alpha, ALPHA)
        for view in self.views:
            one_of("A view", view, VIEWS)


class Factors(NamedTuple):
    lncrnas: np.ndarray
    basis: np.ndarray


@Recomputation
def refit(atlas: Atlas, settings: Settings, progress: Progress = silent) -> Factors:
    restored, start = scorer(atlas), atlas.arrays("mprnmf/bases").get(settings.aspect)
    if start is None:
        raise InputError(f"This atlas has no {ASPECTS[settings.aspect]} terms. Choose another aspect.")
    terms = restored.labels.matrix[:, terms_of(atlas, settings.aspect)]
    model = MPrNMF(settings.k, alpha=settings.alpha, random_state=atlas.manifest["seed"]).fit(
        *aspect_problem(terms, [restored.links[view] for view in settings.views]),
        basis=start if len(start) == settings.k else None,
        progress=progress,
    )
    return Factors(model.lncrna_factors_, model.basis_)

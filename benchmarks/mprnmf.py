"""MPrNMF against scikit-learn's multiplicative NMF, and at the size of the atlas."""

import warnings

import numpy as np
from sklearn.decomposition import NMF

from benchmarks.measure import alone, header, row, seconds, timed
from core.atlas.load import open_atlas
from core.atlas.tables import bundled_dataset
from core.dataset import LNCRNA
from core.evidence import functions as evidence
from core.mprnmf.factorisation import MPrNMF
from core.mprnmf.views import PAPER_VIEWS, aspect_problem, link
from core.queries.function_models import scorer, terms_of


def whole_atlas(sources):
    """From the tidy tables: annotations, views, and a factorisation of each aspect."""
    data = bundled_dataset(sources)

    def fit():
        (genes, _, labels), profiles = evidence.annotated_genes(data), evidence.profiles(data)
        links = link(profiles.take(data.of_class(LNCRNA)), profiles.take(genes))
        for aspect in range(3):
            MPrNMF().fit(
                *aspect_problem(
                    labels.matrix[:, np.flatnonzero(labels.aspect == aspect)],
                    [links[view] for view in PAPER_VIEWS],
                )
            )

    return timed(fit)[0]


def run(sources):
    atlas = open_atlas()
    terms, _ = aspect_problem(scorer(atlas).labels.matrix[:, terms_of(atlas, "bp")], [])
    header("Genes x terms", "scikit-learn, 100 iterations", "MPrNMF, to the same loss", "Ratio")
    for matrix in (terms[:1500], terms):
        with warnings.catch_warnings(action="ignore"):
            theirs, reference = timed(
                lambda x=matrix: NMF(52, solver="mu", max_iter=100, tol=0, random_state=0).fit(x)
            )
        losses = np.array(MPrNMF(alpha=0, mask=False, max_iter=60, tol=0).fit(matrix).objective_)
        needed = 1 + np.flatnonzero(losses <= reference.reconstruction_err_**2)[0]
        ours, _ = timed(lambda x=matrix, n=needed: MPrNMF(alpha=0, mask=False, max_iter=n, tol=0).fit(x))
        row(
            "{:,} x {:,}".format(*matrix.shape),
            seconds(theirs),
            f"{seconds(ours)} ({needed} iterations)",
            f"{theirs / ours:.1f}",
        )
    taken, memory = alone(whole_atlas, sources)
    print(f"\nThe whole atlas, views and three aspects: {seconds(taken)}, {memory:.2f} GB.")

"""The paper's choice of k, and its sweep of α, on training genes alone."""

import numpy as np
from scipy import sparse

from core.arrays import normalised
from core.evaluation import metrics
from core.evaluation.names import SETTINGS
from core.evaluation.report import Report
from core.mprnmf.factorisation import MPrNMF
from core.mprnmf.rank import instability
from core.mprnmf.views import PAPER_VIEWS, Profiles, link

_RANKS = range(40, 65, 4)
_ALPHAS = (0.1, 0.3, 0.5, 1.0, 1.5, 2.0, 5.0)


def choose_settings(report: Report, genes: Profiles, terms: sparse.csr_array, seed: int) -> int:
    """Adds both curves to the report, and returns the most stable k."""
    checked, shown = np.split(
        np.random.default_rng(seed).permutation(len(genes.genes)), [len(genes.genes) // 5]
    )
    links = link(genes.take(checked), genes.take(shown))
    views, known = [normalised(links[view]) for view in PAPER_VIEWS], terms[shown]
    unstable = [
        instability([MPrNMF(k, random_state=3 * seed + run).fit(known, views).basis_ for run in range(3)])
        for k in _RANKS
    ]
    best = _RANKS[int(np.argmin(unstable))]
    truth = terms[checked].toarray()
    fmax = [
        metrics.fmax(truth, MPrNMF(best, alpha=alpha, random_state=seed).fit(known, views).predict())[0]
        for alpha in _ALPHAS
    ]
    for curve, name, xs, ys in (("instability", "k", _RANKS, unstable), ("Fmax", "α", _ALPHAS, fmax)):
        report.add_curve(SETTINGS, "MPrNMF", f"{curve} by {name}", list(xs), ys)
        for x, y in zip(xs, ys, strict=True):
            report.add(SETTINGS, f"{name} = {x}", {curve: y})
    return best

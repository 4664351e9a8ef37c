"""The batched solver against a loop of `scipy.optimize.nnls`, and LPLNP at the size of ENCORI."""

from dataclasses import replace

import numpy as np
from scipy.optimize import nnls

from benchmarks.measure import alone, header, row, seconds, timed
from core.atlas.tables import bundled_dataset
from core.evaluation.lplnp_paper import read_paper_set
from core.evaluation.splits import five_folds
from core.evidence import protein_pairs, proteins
from core.lplnp.model import AUTHORS_VIEWS, CTD, LNCRNA_PROFILE, LPLNP, PROTEIN_PROFILE
from core.lplnp.neighbourhoods import nearest_neighbours, reconstruction_weights


def row_by_row(points, neighbours):
    k = neighbours.shape[1]
    identity, target = np.eye(k), np.r_[np.zeros(points.shape[1]), np.ones(k)]
    solved = np.array(
        [
            nnls(np.vstack([(x - points[near]).T, identity]), target)[0]
            for x, near in zip(points, neighbours, strict=True)
        ]
    )
    return solved / solved.sum(axis=1, keepdims=True)


def compare(points, k):
    """Both times; the rows that differ by over 1e-5; and those of them where nnls has the lower objective."""
    points = points[points.any(axis=1)].astype(float)
    neighbours = nearest_neighbours(points, k)
    (ours, weights), (theirs, expected) = (
        timed(lambda solve=solve: solve(), 1 if k > 200 else 5)
        for solve in (
            lambda: reconstruction_weights(points, points, neighbours),
            lambda: row_by_row(points, neighbours),
        )
    )
    differing = np.flatnonzero(np.abs(weights - expected).max(axis=1) > 1e-5)

    def objective(w, i):
        return np.square(w[i] @ (points[i] - points[neighbours[i]])).sum() + w[i] @ w[i]

    return np.array(
        [ours, theirs, len(differing), sum(objective(expected, i) < objective(weights, i) for i in differing)]
    )


def at_scale(sources, times):
    data = bundled_dataset(sources)
    clip, rng = protein_pairs.clip_pairs(data), np.random.default_rng(0)
    features, pairs = (
        proteins.view_features(data, clip.lncrnas, clip.proteins),
        np.tile(clip.matrix, (times, 1)),
    )
    if times > 1:
        # Copies with noise, since identical rows would be too easy.
        pairs *= rng.random(pairs.shape) < 0.8
        for view in features.keys() - {CTD}:
            features[view] = np.tile(features[view], (times, 1)) * rng.lognormal(
                0, 0.1, (len(pairs), features[view].shape[1])
            ).astype("f4")
    fitting, model = timed(lambda: LPLNP().fit(pairs, features))
    first, _ = timed(model.predict)
    model.views_ = {name: replace(view, alpha=view.alpha + 0.1) for name, view in model.views_.items()}
    new_alpha, _ = timed(model.predict)
    model.views_ = {name: replace(view, weight=0.2) for name, view in model.views_.items()}
    return f"{len(pairs):,}", *map(seconds, (fitting + first, new_alpha, timed(model.predict)[0]))


def run(sources):
    paper = read_paper_set(sources)
    trainings = [paper.pairs * ~hidden for hidden in five_folds(paper.pairs, 0)]
    problems = {view: [points] for view, points in paper.features.items()}
    problems |= {LNCRNA_PROFILE: trainings, PROTEIN_PROFILE: [pairs.T for pairs in trainings]}
    header(
        "The paper's set",
        "lnclens",
        "nnls, row by row",
        "Ratio",
        "Rows over 1e-5 apart",
        "Of those, nnls better",
    )
    looping = 0
    for view, each in problems.items():
        ours, theirs, differing, worse = sum(
            compare(points, AUTHORS_VIEWS[view].neighbours) for points in each
        )
        row(view, seconds(ours), seconds(theirs), f"{theirs / ours:,.1f}", int(differing), int(worse))
        looping += theirs

    def folds():
        model = LPLNP(AUTHORS_VIEWS).fit(paper.pairs, paper.features)
        return [model.with_pairs(pairs).predict() for pairs in trainings]

    whole, _ = timed(folds)
    row(
        "five folds, end to end (nnls: its weights only)",
        seconds(whole),
        seconds(looping),
        f"{looping / whole:,.0f}",
        "",
        "",
    )
    header("lncRNAs", "Fit and propagate all views", "A new α in every view", "New weights", "Peak memory")
    for times in (1, 10):
        cells, memory = alone(at_scale, sources, times)
        row(*cells, f"{memory:.2f} GB")

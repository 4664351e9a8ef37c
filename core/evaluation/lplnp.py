"""How well protein partners are predicted, beside the baselines on the same splits."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy import sparse

from core.arrays import top_columns
from core.calibration import calibrate, expected_from_popularity, fit_calibration, priority
from core.dataset import Dataset
from core.evaluation import metrics
from core.evaluation.lplnp_paper import read_paper_set
from core.evaluation.names import (
    CLIP_LNCRNAS,
    CLIP_PAIRS,
    DEFAULT,
    LITERATURE_LNCRNAS,
    LITERATURE_PAIRS,
    PAPER,
    POPULARITY,
)
from core.evaluation.report import Report
from core.evaluation.splits import five_folds
from core.evidence import protein_pairs
from core.evidence import proteins as evidence
from core.lplnp.cold_start import ColdStartPredictor
from core.lplnp.ensemble import PartnerPredictor, hide_pairs, side_traits
from core.lplnp.model import AUTHORS_VIEWS, LPLNP, PROTEIN_VIEWS, Features, views_for
from core.lplnp.propagation import propagate
from core.progress import Progress, silent


def evaluate(data: Dataset, sources: Path, seeds: int = 5, progress: Progress = silent) -> Report:
    report = Report()
    clip = protein_pairs.clip_pairs(data)
    traits = evidence.traits(data, clip.lncrnas)
    features = evidence.view_features(data, clip.lncrnas, clip.proteins)
    fitted = LPLNP().fit(clip.matrix, features)
    binders = protein_pairs.rna_binders(data)
    curated = protein_pairs.literature_pairs(data, binders, protein_pairs.suspected_screens(data, binders))
    curated_features = evidence.view_features(data, curated.lncrnas, curated.proteins)
    for seed in range(seeds):
        progress(seed / seeds, f"seed {seed + 1} of {seeds}")
        paper_set(report, sources, seed)
        clip_pairs_held_out(report, clip.matrix, fitted, traits, seed)
        clip_lncrnas_held_out(report, clip.matrix, features, traits, seed)
        literature(report, curated.matrix, curated_features, seed)
    return report


def paper_set(report: Report, sources: Path, seed: int) -> None:
    paper = read_paper_set(sources)
    fitted = LPLNP(AUTHORS_VIEWS).fit(paper.pairs, paper.features)
    traits = side_traits(paper.transcripts, paper.features["expression"])
    folds = Report()
    for hidden in five_folds(paper.pairs, seed):
        left = paper.pairs * ~hidden
        predictor = PartnerPredictor(random_state=seed)
        predictor.fit(left, traits=traits, lplnp=fitted.with_pairs(left))
        _score_hidden_pairs(folds, PAPER, hidden, predictor)
    report.add_mean_of(folds)


def clip_pairs_held_out(
    report: Report, pairs: np.ndarray, fitted: LPLNP, traits: evidence.Traits, seed: int
) -> None:
    hidden = hide_pairs(pairs, 0.2, 1000 + seed)
    left = pairs * ~hidden
    predictor = PartnerPredictor(random_state=seed)
    predictor.fit(left, traits=traits.compact(), lplnp=fitted.with_pairs(left))
    _score_hidden_pairs(report, CLIP_PAIRS, hidden, predictor)


def _score_hidden_pairs(report: Report, test: str, hidden: np.ndarray, predictor: PartnerPredictor) -> None:
    lplnp = predictor.lplnp_
    _rank_hidden_pairs(report, test, hidden, lplnp, {DEFAULT: predictor.scores_})
    if (probabilities := predictor.probabilities_) is not None:
        _score_calibration(
            report, test, DEFAULT, hidden, probabilities, lplnp.pairs_.mean(axis=0), lplnp.pairs_
        )


def _rank_hidden_pairs(
    report: Report, test: str, hidden: np.ndarray, lplnp: LPLNP, others: dict[str, np.ndarray]
) -> None:
    known, unknown = lplnp.pairs_, lplnp.pairs_ == 0
    rankings = others | {
        "LPLNP": lplnp.predict(),
        POPULARITY: np.broadcast_to(known.sum(axis=0), known.shape),
        "degree x degree": np.outer(known.sum(axis=1), known.sum(axis=0)),
        "random walk with restart": random_walk(known),
    }
    views = {f"{name} view": lplnp.view_scores(name) for name in lplnp.views_}
    for method, scores in (rankings | views).items():
        labels, ranked = hidden[unknown], scores[unknown]
        report.add(test, method, {"AUPR": metrics.average_precision(labels, ranked)})
        if method in rankings:
            report.add_ranking(test, method, labels, ranked)


def random_walk(known: np.ndarray, restart: float = 0.5) -> np.ndarray:
    """How often a walk on the bipartite graph, restarting at each lncRNA, visits each protein."""
    to_protein = known / np.maximum(1, known.sum(axis=1, keepdims=True))
    to_lncrna = known.T / np.maximum(1, known.sum(axis=0))[:, None]
    two_steps = sparse.csr_array((to_lncrna @ to_protein).T)
    return propagate(two_steps, to_protein.T, (1 - restart) ** 2).T


def _score_calibration(
    report: Report,
    test: str,
    method: str,
    labels: np.ndarray,
    probabilities: np.ndarray,
    popularity: np.ndarray,
    known: np.ndarray | float = 0,
) -> None:
    """Over all unknown pairs, and over the ten that each lncRNA's page would show."""
    open_pairs = np.broadcast_to(known == 0, labels.shape)
    shown = np.zeros(labels.shape, bool)
    order = _default_order(probabilities * open_pairs, popularity)
    np.put_along_axis(shown, top_columns(np.where(open_pairs, order, -np.inf), 10)[0], True, axis=1)
    errors = {
        name: metrics.calibration_error(labels[mask], probabilities[mask])
        for name, mask in (("ECE", open_pairs), ("ECE, top ten", shown & open_pairs))
    }
    report.add(test, method, errors)
    report.add_calibration(test, method, labels[open_pairs], probabilities[open_pairs])


def _default_order(probabilities: np.ndarray, popularity: np.ndarray) -> np.ndarray:
    expected = expected_from_popularity(probabilities, popularity)
    return priority(probabilities, probabilities / expected)


def clip_lncrnas_held_out(
    report: Report, pairs: np.ndarray, features: Features, traits: evidence.Traits, seed: int
) -> None:
    test, train = np.split(np.random.default_rng(seed).permutation(len(pairs)), [len(pairs) // 5])
    labels, popularity = pairs[test] > 0, (pairs[train] > 0).mean(axis=0)
    predicted = {}
    for method, used in ((DEFAULT, traits), ("sequence alone", traits.only(*evidence.SEQUENCE_GROUPS))):
        model = ColdStartPredictor(random_state=seed).fit(used.values[train], pairs[train], used.emphasis)
        predicted[method] = model.predict(used.values[test])
    baselines = _propagate_to_new(pairs, features, train, test)
    _rank_new_lncrnas(report, CLIP_LNCRNAS, labels, predicted | baselines)
    popular = metrics.precision_at(labels, baselines[POPULARITY])
    report.add(CLIP_LNCRNAS, POPULARITY, {"precision@10, by probability": popular})
    for method, probabilities in predicted.items():
        _score_calibration(report, CLIP_LNCRNAS, method, labels, probabilities, popularity)
        order = _default_order(probabilities, popularity)
        for name, ranking in (("default order", order), ("by probability", probabilities)):
            lists = [set(row) for row in top_columns(ranking, 10)[0]]
            figures = {
                f"precision@10, {name}": metrics.precision_at(labels, ranking),
                f"top-ten Jaccard, {name}": metrics.mean_overlap(lists, seed),
            }
            report.add(CLIP_LNCRNAS, method, figures)


def _propagate_to_new(
    pairs: np.ndarray, features: Features, train: np.ndarray, test: np.ndarray
) -> dict[str, np.ndarray]:
    """Scores for lncRNAs with no label, which only the lncRNAs' feature views can reach."""
    of_lncrnas = {name: values for name, values in features.items() if name not in PROTEIN_VIEWS}
    scores = {POPULARITY: np.tile((pairs[train] > 0).mean(axis=0), (len(test), 1))}
    if of_lncrnas:
        views = {name: views_for(len(train), pairs.shape[1])[name] for name in of_lncrnas}
        lplnp = LPLNP(views).fit(pairs[train], {n: values[train] for n, values in of_lncrnas.items()})
        lplnp = lplnp.with_lncrnas({name: values[test] for name, values in of_lncrnas.items()})
        scores["LPLNP"] = lplnp.predict()[len(train) :]
        scores |= {f"{name} view": lplnp.view_scores(name)[len(train) :] for name in views}
    return scores


def _rank_new_lncrnas(report: Report, test: str, labels: np.ndarray, rankings: dict[str, np.ndarray]) -> None:
    for method, scores in rankings.items():
        figures = {
            "mean per-protein AP": metrics.mean_average_precision(labels.T, scores.T),
            "mean per-lncRNA AP": metrics.mean_average_precision(labels, scores),
        }
        report.add(test, method, figures)
        report.add_ranking(test, method, labels, scores)


def literature(report: Report, pairs: np.ndarray, features: Features, seed: int) -> np.ndarray:
    """Plain LPLNP on the few curated pairs. Returns the calibration of its scores."""
    fitted, folds = LPLNP().fit(pairs, features), Report()
    outcomes = []
    for hidden in five_folds(pairs, seed):
        lplnp = fitted.with_pairs(pairs * ~hidden)
        _rank_hidden_pairs(folds, LITERATURE_PAIRS, hidden, lplnp, {})
        outcomes.append((lplnp, hidden))
    for lplnp, hidden in outcomes:
        knots = _calibration(outcome for outcome in outcomes if outcome[0] is not lplnp)
        probabilities = calibrate(lplnp.predict(), knots)
        _score_calibration(
            folds, LITERATURE_PAIRS, "LPLNP", hidden, probabilities, lplnp.pairs_.mean(axis=0), lplnp.pairs_
        )
    for test in np.array_split(np.random.default_rng(seed).permutation(len(pairs)), 5):
        train = np.setdiff1d(np.arange(len(pairs)), test)
        rankings = _propagate_to_new(pairs, features, train, test)
        _rank_new_lncrnas(folds, LITERATURE_LNCRNAS, pairs[test] > 0, rankings)
    report.add_mean_of(folds)
    return _calibration(outcomes)


def _calibration(outcomes: Iterable[tuple[LPLNP, np.ndarray]]) -> np.ndarray:
    scores, labels = zip(
        *((lplnp.predict()[lplnp.pairs_ == 0], hidden[lplnp.pairs_ == 0]) for lplnp, hidden in outcomes),
        strict=True,
    )
    return fit_calibration(np.concatenate(scores), np.concatenate(labels))

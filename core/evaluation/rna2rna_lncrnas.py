"""RNA partners of lncRNAs that the rankers have not seen."""

import numpy as np
import pandas as pd

from core.arrays import top_columns
from core.evaluation import metrics
from core.evaluation.names import (
    DEFAULT,
    DISTANCE,
    MIRNAS_OF_UNSEEN,
    MRNAS_OF_UNSEEN,
    POPULARITY,
    SEED_RULE,
    UNSEEN_FAMILIES,
)
from core.evaluation.report import Report
from core.evaluation.splits import folds
from core.evidence.mirna_targets import SitePairs
from core.evidence.mrna_targets import MrnaEvidence
from core.progress import Progress, silent
from core.rna2rna.mirna_ranker import MirnaRanker
from core.rna2rna.mrna_ranker import MrnaRanker
from core.rna2rna.sites import SITE_TYPES, seed_of


def mirnas_out_of_fold(
    report: Report, sites: SitePairs, distances: np.ndarray, seed: int, progress: Progress = silent
) -> np.ndarray:
    """Every lncRNA's probabilities, from a ranker that has not seen it. Each fold is scored."""
    fold_of, probabilities = (folds(len(sites.lncrnas), seed), np.zeros(sites.known.shape, np.float32))
    for fold in range(5):
        progress(fold / 6, f"fold {fold + 1} of 5")
        test = fold_of == fold
        probabilities[test] = _predict_lncrnas(sites, distances, test, seed)
        predicted = {DEFAULT: probabilities[test]}
        if fold == 0:
            predicted["sequence alone"] = _predict_lncrnas(sites, None, test, seed)
        if sites.known[test].any():
            _score_mirnas(report, sites, distances, test, predicted)
    return probabilities


def _predict_lncrnas(
    sites: SitePairs, distances: np.ndarray | None, test: np.ndarray, seed: int
) -> np.ndarray:
    """Probabilities for the lncRNAs marked `test`, learned from the others."""
    features = sites.features(sites.known[~test].mean(axis=0), distances)
    return _predict(sites, features, test[sites.pairs.transcript], seed)[test]


def _predict(sites: SitePairs, features: pd.DataFrame, held_out: np.ndarray, seed: int) -> np.ndarray:
    targets = sites.pairs.transcript.to_numpy()
    ranker = MirnaRanker(random_state=seed).fit(
        features[~held_out], sites.labels[~held_out], targets[~held_out]
    )
    return sites.as_matrix(ranker.predict(features[held_out]), held_out)


def _seed_rule(sites: SitePairs) -> np.ndarray:
    return sites.as_matrix(sites.pairs[list(SITE_TYPES)].to_numpy() @ np.array([0.1, 0.5, 1, 1.5]))


def _score_mirnas(
    report: Report,
    sites: SitePairs,
    distances: np.ndarray,
    test: np.ndarray,
    predicted: dict[str, np.ndarray],
) -> None:
    """Ranking is scored on the lncRNAs that have a partner, and calibration on all."""
    labels = sites.known[test]
    bound = labels.any(axis=1)
    baselines = {
        POPULARITY: np.tile(sites.known[~test].mean(axis=0), (len(labels), 1)),
        SEED_RULE: _seed_rule(sites)[test],
        DISTANCE: -distances.T[test],
    }
    for method, scores in (predicted | baselines).items():
        figures = {
            "MAP": metrics.mean_average_precision(labels, scores),
            "precision@10": metrics.precision_at(labels[bound], scores[bound]),
        }
        if method in predicted:
            figures["ECE"] = metrics.calibration_error(labels[scores > 0], scores[scores > 0])
            best = top_columns(scores, 10)[0]
            figures["ECE, top ten"] = metrics.calibration_error(
                *(np.take_along_axis(x, best, axis=1) for x in (labels, scores))
            )
            report.add_calibration(MIRNAS_OF_UNSEEN, method, labels, scores)
        report.add(MIRNAS_OF_UNSEEN, method, figures)
        report.add_ranking(MIRNAS_OF_UNSEEN, method, labels[bound], scores[bound])


def score_unseen_families(report: Report, sites: SitePairs, distances: np.ndarray, seed: int) -> None:
    """A family's members have nearly the same partners, so they are held out together."""
    family, seeds = pd.factorize(pd.Series([seed_of(mirna) for mirna in sites.mirna_sequences]))
    test, bound = (folds(len(seeds), seed) == 0)[family], sites.known.any(axis=1)
    features = sites.features(np.zeros(len(test)), distances)
    rankings = {
        DEFAULT: _predict(sites, features, test[sites.pairs.mirna], seed),
        POPULARITY: np.tile(sites.known[:, ~test].sum(axis=1)[:, None], len(test)),
        SEED_RULE: _seed_rule(sites),
        DISTANCE: -distances.T,
    }
    for method, scores in rankings.items():
        value = metrics.mean_average_precision(sites.known[bound][:, test].T, scores[bound][:, test].T)
        report.add(UNSEEN_FAMILIES, method, {"MAP": value})


def mrna_rankers(
    evidence: MrnaEvidence, fold_of_gene: np.ndarray, seed: int
) -> list[tuple[MrnaRanker, np.ndarray]]:
    """For each fold, a ranker and the targets' popularity, both without that fold's lncRNAs."""
    rankers = []
    for fold in range(5):
        train = evidence.regulators[fold_of_gene[evidence.regulators] != fold]
        popularity = evidence.popularity(train)
        ranker = MrnaRanker(random_state=seed).fit(
            evidence.links(train), popularity, evidence.known[train].toarray()
        )
        rankers.append((ranker, popularity))
    return rankers


def score_mrnas(
    report: Report,
    evidence: MrnaEvidence,
    fold_of_gene: np.ndarray,
    rankers: list[tuple[MrnaRanker, np.ndarray]],
) -> None:
    links, labels = (evidence.links(evidence.regulators), evidence.known[evidence.regulators].toarray())
    predicted, expected = np.zeros((2, *labels.shape), np.float32)
    for fold, (ranker, popularity) in enumerate(rankers):
        rows = fold_of_gene[evidence.regulators] == fold
        predicted[rows] = ranker.predict({name: values[rows] for name, values in links.items()}, popularity)
        expected[rows] = ranker.expected(popularity)
    rankings = {
        DEFAULT: predicted,
        POPULARITY: expected,
        "co-expression alone": links["correlation"],
        "genomic neighbours alone": links["closeness"],
        "shared miRNAs alone": links["shared miRNAs"],
        DISTANCE: -links["distance"],
    }
    for method, scores in rankings.items():
        figures = {
            "MAP": metrics.mean_average_precision(labels, scores),
            "precision@10": metrics.precision_at(labels, scores),
        }
        report.add(MRNAS_OF_UNSEEN, method, figures)
        report.add_ranking(MRNAS_OF_UNSEEN, method, labels, scores)
    likely = predicted > 0.01
    report.add(
        MRNAS_OF_UNSEEN,
        DEFAULT,
        {"ECE, above 1%": metrics.calibration_error(labels[likely], predicted[likely])},
    )
    report.add_calibration(MRNAS_OF_UNSEEN, DEFAULT, labels, predicted)

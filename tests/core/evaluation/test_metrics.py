import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as oracle

from core.evaluation import metrics
from core.evaluation.rna2rna_prospective import with_negatives


@given(seed=st.integers(0, 999), levels=st.sampled_from([3, 1000]))
def test_ranking_measures_match_scikit_learn_even_with_ties(seed, levels):
    rng = np.random.default_rng(seed)
    labels, scores = rng.random((3, 60)) < 0.4, rng.integers(levels, size=(3, 60)) * 1.0
    assert metrics.average_precision(labels, scores) == pytest.approx(
        oracle.average_precision_score(labels.ravel(), scores.ravel())
    )
    assert metrics.mean_auroc(labels, scores) == pytest.approx(oracle.roc_auc_score(labels.T, scores.T))
    precision, recall, _ = oracle.precision_recall_curve(labels.ravel(), scores.ravel())
    assert metrics.fmax(labels, scores)[0] == pytest.approx(
        (2 * precision * recall / (precision + recall + 1e-12)).max()
    )


def test_calibration_error_by_hand():
    assert metrics.calibration_error(
        np.array([1, 0, 0, 0]), np.array([0.95, 0.95, 0.05, 0.05])
    ) == pytest.approx(0.25)


def test_negatives_are_as_many_as_the_positives_and_never_reported():
    reported = pd.DataFrame(
        np.random.default_rng(0).integers(60, size=(600, 2)), columns=["regulator", "target"]
    ).drop_duplicates()
    drawn = with_negatives(reported[:200], reported, np.random.default_rng(0))
    assert drawn.label.value_counts().tolist() == [200, 200]
    assert drawn[~drawn.label].merge(reported).empty

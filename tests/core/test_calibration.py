import numpy as np
import pytest

from core.calibration import calibrate, expected_from_popularity, fit_calibration


def test_calibration_recovers_the_true_chance_and_keeps_the_order():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=200_000)
    truth = 1 / (1 + np.exp(3 - 2 * scores))
    calibrated = calibrate(scores, fit_calibration(scores, rng.random(len(scores)) < truth))
    assert np.abs(calibrated - truth).mean() < 0.005
    assert (np.diff(calibrated[np.argsort(scores)]) > 0).all()


def test_popularity_keeps_each_rows_total_and_the_partners_odds_ratios():
    popularity, probabilities = (np.array([0.6, 0.1, 0.01]), np.array([[0.01, 0.02, 0.01], [0.9, 0.9, 0.8]]))
    expected = expected_from_popularity(probabilities, popularity)
    assert expected.sum(axis=1) == pytest.approx(probabilities.sum(axis=1))
    shifts = expected / (1 - expected) / (popularity / (1 - popularity))
    assert shifts == pytest.approx(shifts[:, :1].repeat(3, axis=1))

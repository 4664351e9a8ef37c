import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize, nnls
from scipy.spatial.distance import cdist

from core.lplnp.neighbourhoods import nearest_neighbours, neighbourhood_weights, reconstruction_weights


@given(
    seed=st.integers(0, 999),
    k=st.integers(1, 25),
    features=st.sampled_from([2, 8, 60]),
    scale=st.sampled_from([0.1, 1, 1000]),
)
def test_weights_match_nnls(seed, k, features, scale):
    points = scale * np.random.default_rng(seed).lognormal(size=(40, features))
    neighbours = nearest_neighbours(points, k)
    for point, near, weights in zip(
        points, neighbours, reconstruction_weights(points, points, neighbours), strict=True
    ):
        system = np.vstack([(point - points[near]).T, np.eye(k)])
        expected = nnls(system, np.r_[np.zeros(features), np.ones(k)])[0]
        np.testing.assert_allclose(weights, expected / expected.sum(), atol=1e-5)


def test_weights_solve_the_papers_constrained_problem():
    points = np.random.default_rng(0).normal(size=(30, 4))
    row = neighbourhood_weights(points, 29).toarray()[0, 1:]
    gram = (points[0] - points[1:]) @ (points[0] - points[1:]).T + np.eye(29)
    sums_to_one = {"type": "eq", "fun": lambda w: w.sum() - 1}
    best = minimize(
        lambda w: w @ gram @ w, np.full(29, 1 / 29), bounds=[(0, 1)] * 29, constraints=sums_to_one, tol=1e-14
    )
    np.testing.assert_allclose(row, best.x, atol=1e-5)


def test_neighbours_are_the_nearest_others():
    points = np.random.default_rng(1).normal(size=(50, 5))
    np.testing.assert_array_equal(
        nearest_neighbours(points, 6), np.argsort(cdist(points, points), axis=1)[:, 1:7]
    )


@pytest.mark.parametrize("others", [0, 1, 5])
def test_a_row_of_zeros_abstains(others):
    weights = neighbourhood_weights(np.vstack([np.zeros((2, 3)), np.ones((others, 3))]), 3).toarray()
    assert not weights[:2].any() and not weights[:, :2].any()
    np.testing.assert_allclose(weights[2:].sum(axis=1), others > 1)

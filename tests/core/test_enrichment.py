import gseapy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from core.enrichment import enrich, log_tail


@given(seed=st.integers(0, 999))
def test_p_values_and_their_adjustment_match_scipy(seed):
    rng = np.random.default_rng(seed)
    lists, sets = (rng.random((4, 80)) < rng.random((4, 1)), rng.random((12, 80)) < rng.random((12, 1)) ** 2)
    found = enrich(sparse.csr_array(lists), sparse.csr_array(sets))
    p = stats.hypergeom.sf(lists @ (sets.T * 1) - 1, 80, sets.sum(axis=1), lists.sum(axis=1)[:, None])
    np.testing.assert_allclose(np.exp(found.log_p), p[found.list, found.set], rtol=1e-8)
    np.testing.assert_allclose(
        np.exp(found.log_adjusted), stats.false_discovery_control(p, axis=1)[found.list, found.set], rtol=1e-8
    )


def test_p_values_match_gseapy():
    rng, genes = np.random.default_rng(0), np.array([f"G{n}" for n in range(300)])
    chosen, sets = rng.random((1, 300)) < 0.2, rng.random((10, 300)) < 0.15
    theirs = gseapy.enrich(
        list(genes[chosen[0]]),
        {str(n): list(genes[row]) for n, row in enumerate(sets)},
        background=list(genes),
        no_plot=True,
    )
    ours = enrich(sparse.csr_array(chosen), sparse.csr_array(sets)).sort_values("set")
    np.testing.assert_allclose(np.exp(ours.log_p), theirs.results.sort_values("Term")["P-value"], rtol=1e-6)


def test_a_tiny_p_value_does_not_underflow():
    (ours,) = log_tail(np.array([400]), 20_000, np.array([420]), np.array([410]))
    assert ours < -1500 and ours == pytest.approx(stats.hypergeom.logsf(399, 20_000, 420, 410))

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.decomposition import NMF

from core.mprnmf.factorisation import MPrNMF
from core.mprnmf.rank import instability


def problem(seed, n_views=2):
    rng = np.random.default_rng(seed)
    genes = (rng.random((30, 12)) < 0.3) * (rng.random((30, 1)) < 0.9)
    lncrnas = (rng.random((10, 12)) < 0.3) * (rng.random((10, 1)) < 0.3)
    views = [sparse.random_array((10, 30), density=0.1, rng=rng) for _ in range(n_views)]
    return sparse.csr_array(genes * 1.0), views, sparse.csr_array(lncrnas * 1.0)


@given(
    seed=st.integers(0, 999),
    k=st.integers(1, 6),
    alpha=st.floats(0, 20),
    n_views=st.integers(0, 3),
    mask=st.booleans(),
)
def test_the_objective_is_the_stated_one_and_never_rises(seed, k, alpha, n_views, mask):
    genes, views, lncrnas = problem(seed, n_views)
    model = MPrNMF(k, alpha=alpha, max_iter=15, tol=0, mask=mask, random_state=seed).fit(
        genes, views, lncrnas
    )
    assert (np.diff(model.objective_) <= 1e-4).all()

    labels, factors = (
        sparse.vstack([lncrnas, genes]).toarray(),
        np.vstack([model.lncrna_factors_, model.gene_factors_]),
    )
    counted = labels.any(axis=1) | (not mask)
    gaps = ((model.lncrna_factors_[:, None] - model.gene_factors_) ** 2).sum(axis=2)
    stated = ((labels - factors @ model.basis_)[counted] ** 2).sum() + alpha * sum(
        (view.toarray() * gaps).sum() for view in views
    )
    assert model.objective_[-1] == pytest.approx(stated, rel=1e-3)
    assert (
        factors.min() >= 0 and model.basis_.min() >= 0 and np.linalg.norm(model.basis_, axis=1).max() < 1.0001
    )


def test_without_links_or_mask_it_reaches_scikit_learns_loss():
    rng = np.random.default_rng(0)
    matrix = rng.random((80, 4)) ** 4 @ rng.random((4, 40)) ** 4 + 0.2 * rng.random((80, 40))
    reference = NMF(4, max_iter=5000, random_state=0).fit(matrix)
    ours = MPrNMF(4, alpha=0, mask=False, max_iter=500, tol=0).fit(sparse.csr_array(matrix))
    assert ours.objective_[-1] == pytest.approx(reference.reconstruction_err_**2, rel=0.01)


def test_a_lncrna_takes_the_terms_of_its_genes_and_without_any_has_none():
    genes = sparse.csr_array(np.kron(np.eye(2), np.ones((10, 3))))
    links = sparse.csr_array(([1.0, 1.0], ([0, 1], [2, 15])), shape=(3, 20))
    model = MPrNMF(2).fit(genes, [links])
    np.testing.assert_allclose(model.predict(), [[1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1], [0] * 6], atol=0.02)
    assert model.predictable_.tolist() == [True, True, False]


def test_it_warns_when_it_has_not_converged():
    with pytest.warns(RuntimeWarning, match="did not converge"):
        MPrNMF(4, max_iter=2, tol=1e-9).fit(*problem(0))


def test_instability_is_the_papers_formula():
    first, second = np.random.default_rng(0).random((2, 5, 30))
    h = np.corrcoef(first, second)[:5, 5:]
    assert instability([first, second]) == pytest.approx(
        (10 - h.max(0).sum() - h.max(1).sum()) / 10, abs=1e-5
    )
    assert instability([first, first[::-1]]) == pytest.approx(0, abs=1e-5)

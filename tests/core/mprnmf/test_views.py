import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

from core.mprnmf.thinning import thinned
from core.mprnmf.views import COEXPRESSION, DISEASE, LOCUS, PROTEINS, Profiles, link


def profiles(seed, level=50, density=0.3):
    rng = np.random.default_rng(seed)
    sets = {
        view: sparse.csr_array((rng.random((40, 40)) < density) * np.float32(1))
        for view in (DISEASE, PROTEINS, LOCUS)
    }
    return Profiles(
        np.arange(40),
        (level * rng.random((40, 10)) * (rng.random((40, 10)) < 3 * density)).astype("f4"),
        sets,
    )


def test_each_genes_strongest_link_is_its_best_pearson_and_its_best_jaccard():
    genes = profiles(0)
    links, diseases = link(genes, genes), genes.sets[DISEASE].toarray() > 0
    oracles = {
        COEXPRESSION: np.corrcoef(np.log1p(genes.tpm)),
        DISEASE: 1 - cdist(diseases, diseases, "jaccard"),
    }
    for view, expected in oracles.items():
        np.fill_diagonal(expected, 0)
        assert links[view].toarray().max(axis=1) == pytest.approx(expected.max(axis=1), abs=1e-5)
        assert not links[view].diagonal().any()


def test_a_thinned_gene_has_no_more_than_the_lncrna_it_imitates():
    genes, lncrna = profiles(0), profiles(1, level=2, density=0.1).take(np.array([0]))
    thin = thinned(genes, lncrna, np.random.default_rng(0))
    assert 0 < thin.tpm.max() <= lncrna.tpm.max() + 0.05
    assert np.count_nonzero(thin.tpm, axis=1).max() <= np.count_nonzero(lncrna.tpm)
    for view, kept in thin.sets.items():
        assert kept.sum(axis=1).max() == lncrna.sets[view].sum()
        assert (kept > genes.sets[view]).nnz == 0

"""The rules that other tools use to give a lncRNA functions. Each returns queries x terms."""

import numpy as np
from scipy import sparse

from core.arrays import normalised, unit_rows
from core.enrichment import log_tail
from core.lplnp.propagation import propagate
from core.mprnmf.views import PROTEINS, Profiles


def mean_correlation(queries: Profiles, genes: Profiles, terms: sparse.csr_array) -> np.ndarray:
    """lncHUB2: the mean correlation with a term's genes."""
    ours, theirs = (unit_rows(np.log1p(side.tpm), centre=True) for side in (queries, genes))
    return ours @ (normalised(terms.T.tocsr()) @ theirs).T


def coexpression_enrichment(coexpressed: sparse.csr_array, terms: sparse.csr_array) -> np.ndarray:
    """LncRNA2Function: -ln p of a term among the co-expressed genes."""
    members = (coexpressed > 0).astype(np.float32)
    overlap = (members @ terms).tocoo()
    sizes, drawn = terms.sum(axis=0)[overlap.col], members.sum(axis=1)[overlap.row]
    overlap.data = -log_tail(overlap.data, terms.shape[0], sizes, drawn).astype(np.float32)
    return overlap.toarray()


def two_coloured_propagation(
    coexpressed: sparse.csr_array, genes: Profiles, terms: sparse.csr_array
) -> np.ndarray:
    """lnc-GFP: terms spread over the co-expression links and the genes' protein interactions."""
    between_genes = normalised(genes.sets[PROTEINS][:, genes.genes])
    network = sparse.block_array([[between_genes, coexpressed.T], [coexpressed, None]], format="csr")
    scale = sparse.diags_array(1 / np.sqrt(np.maximum(network.sum(axis=1), 1e-9)))
    labels = np.vstack([terms.toarray(), np.zeros((coexpressed.shape[0], terms.shape[1]), "f4")])
    return propagate(scale @ network @ scale, labels, 0.6, steps=3)[terms.shape[0] :]

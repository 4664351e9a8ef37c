"""Coding genes, cut down to the evidence that lncRNAs have."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from core.mprnmf.views import DISEASE, PROTEINS, VIEWS, Links, Profiles

_DETECTION_LIMIT = 0.1


def thinned(genes: Profiles, lncrnas: Profiles, rng: np.random.Generator) -> Profiles:
    """Gives each gene at most a random lncRNA's peak, breadth, and number of links in each view."""
    donors = lncrnas.take(rng.integers(len(lncrnas.genes), size=len(genes.genes)))
    tpm = genes.tpm * rng.lognormal(0, 0.3, genes.tpm.shape)
    peak, donor_peak = (levels.max(axis=1, keepdims=True, initial=0) for levels in (tpm, donors.tpm))
    tpm *= np.minimum(1, donor_peak / np.maximum(peak, 1e-9))
    rank = np.argsort(np.argsort(-tpm, axis=1), axis=1)
    seen = (rank < np.count_nonzero(donors.tpm, axis=1)[:, None]) & (tpm >= _DETECTION_LIMIT / 2)
    sets = {view: _at_most(genes.sets[view], donors.sets[view], rng) for view in genes.sets}
    return Profiles(genes.genes, np.round(tpm * seen, 1).astype(np.float32), sets)


def without_protein_advantage(genes: Profiles, lncrnas: Profiles, rng: np.random.Generator) -> Profiles:
    """Thins the bound proteins alone: a protein's interactome is nothing that a lncRNA could have."""
    return replace(genes, sets=genes.sets | {PROTEINS: thinned(genes, lncrnas, rng).sets[PROTEINS]})


def well_studied(lncrnas: Profiles) -> Profiles:
    """The few that have diseases or bound proteins, or all if none has."""
    rare = np.diff(lncrnas.sets[PROTEINS].indptr) + np.diff(lncrnas.sets[DISEASE].indptr) > 0
    return lncrnas.take(np.flatnonzero(rare | ~rare.any()))


def without_paralogues(links: Links, paralogues: sparse.csr_array) -> Links:
    """No lncRNA has a paralogue among the coding genes, next door or anywhere else."""
    return {view: links[view] - links[view].multiply(paralogues) for view in VIEWS}


def _at_most(sets: sparse.csr_array, model: sparse.csr_array, rng: np.random.Generator) -> sparse.csr_array:
    rows = np.repeat(np.arange(sets.shape[0]), np.diff(sets.indptr))
    rank = np.empty(sets.nnz, int)
    rank[np.argsort(rows + rng.random(sets.nnz))] = np.arange(sets.nnz) - sets.indptr[rows]
    kept = rank < np.diff(model.indptr)[rows]
    return sparse.csr_array((sets.data[kept], (rows[kept], sets.indices[kept])), sets.shape)

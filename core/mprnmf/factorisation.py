"""MPrNMF, in the form that works.

With X terms x (lncRNAs, genes), M masking the columns that have no annotation, and Y_v the
lncRNA-gene weights of view v, it minimises over B, F ≥ 0 with columns of B no longer than 1:

    |M ⊙ (X - BF)|² + α Σ_v Σ_lg Y_v[l, g] |f_l - f_g|²

Each update is the exact minimum over one factor of one block (HALS), so the objective never rises.
"""

import warnings
from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse

from core.arrays import in_threads
from core.progress import Progress, silent


class MPrNMF:
    """Learns lncRNAs' terms from the genes that they are linked to.

    After `fit`: `basis_` (k x terms), `gene_factors_` and `lncrna_factors_` (rows x k), the
    `objective_` after each iteration, and `predictable_`, false for a lncRNA with no link.
    """

    def __init__(
        self,
        k: int = 52,
        *,
        alpha: float = 1.0,
        max_iter: int = 100,
        tol: float = 1e-3,
        mask: bool = True,
        random_state: int = 0,
    ) -> None:
        self.k = k
        self.alpha = alpha
        self.max_iter = max_iter
        self.tol = tol
        self.mask = mask
        self.random_state = random_state

    def fit(
        self,
        gene_terms: sparse.sparray,
        views: Sequence[sparse.sparray] = (),
        lncrna_terms: sparse.sparray | None = None,
        *,
        basis: np.ndarray | None = None,
        progress: Progress = silent,
    ) -> Self:
        """`gene_terms` is genes x terms, and each view lncRNAs x genes. `basis` is a warm start."""
        n_genes, n_terms = gene_terms.shape
        if lncrna_terms is None:
            lncrna_terms = sparse.csr_array((views[0].shape[0] if views else 0, n_terms))
        # The views' regularisers are linear in their weights, so they add up to one.
        links = self.alpha * sum(views, sparse.csr_array((lncrna_terms.shape[0], n_genes)))
        genes = _Block(gene_terms, links.T, self.k, self.mask)
        lncrnas = _Block(lncrna_terms, links, self.k, self.mask)
        self.basis_ = self._start(genes.terms) if basis is None else basis.astype(np.float32)
        self.objective_: list[float] = []
        genes.update(self.basis_, None)
        lncrnas.update(self.basis_, genes.factors)
        for iteration in range(self.max_iter):
            progress(1 - 0.9**iteration, f"iteration {iteration + 1}")
            genes.update(self.basis_, lncrnas.factors)
            pull = lncrnas.update(self.basis_, genes.factors)
            misfit = self._update_basis(genes, lncrnas)
            tension = genes.tension() + lncrnas.tension() - 2 * _dot(pull, lncrnas.factors)
            self.objective_.append(misfit + tension)
            # Where the fit is nearly exact, the objective is too small to be the yardstick.
            yardstick = max(self.objective_[-1], self.objective_[0] / 4)
            if iteration and self.objective_[-2] - self.objective_[-1] <= self.tol * yardstick:
                break
        else:
            if self.tol > 0:
                message = f"MPrNMF did not converge in {self.max_iter} iterations. Raise max_iter."
                warnings.warn(message, RuntimeWarning, stacklevel=2)
        self.gene_factors_, self.lncrna_factors_ = genes.factors.T, lncrnas.factors.T
        self.predictable_ = (lncrnas.degree > 0) | (np.diff(lncrnas.terms.indptr) > 0)
        return self

    def predict(self) -> np.ndarray:
        """Scores, lncRNAs x terms; zeros where there is nothing to predict from."""
        return self.lncrna_factors_ @ self.basis_

    def _start(self, terms: sparse.csr_array) -> np.ndarray:
        """Each factor starts as a few genes' terms, with a little of every term."""
        rng = np.random.default_rng(self.random_state)
        picked = terms[rng.integers(terms.shape[0], size=3 * self.k)].toarray()
        basis = picked.reshape(self.k, 3, -1).sum(axis=1) + 0.05 * rng.random((self.k, terms.shape[1]))
        return (basis / np.linalg.norm(basis, axis=1, keepdims=True)).astype(np.float32)

    def _update_basis(self, *blocks: "_Block") -> float:
        """Returns the misfit after the update."""
        fitted = [block.factors * block.counted for block in blocks]
        gram = np.sum([factors @ factors.T for factors in fitted], axis=0)
        wanted = np.sum([_product(b.terms_by_row, f) for b, f in zip(blocks, fitted, strict=True)], axis=0)
        basis = self.basis_
        for j in np.flatnonzero(gram.diagonal() > 0):
            row = np.maximum(0, basis[j] + (wanted[j] - gram[j] @ basis) / gram[j, j])
            basis[j] = row / max(1, np.linalg.norm(row))
        total = sum(_dot(block.terms.data, block.terms.data) for block in blocks)
        return total - 2 * _dot(wanted, basis) + _dot(gram, basis @ basis.T)


class _Block:
    """The genes or the lncRNAs: their terms, their links to the other side, and F (k x rows)."""

    def __init__(self, terms: sparse.sparray, links: sparse.sparray, k: int, mask: bool) -> None:
        self.terms = sparse.csr_array(terms, dtype=np.float32)
        self.terms_by_row = self.terms.T.tocsr()
        self.links = sparse.csr_array(links, dtype=np.float32)
        self.degree = self.links.sum(axis=1)
        self.counted = ((np.diff(self.terms.indptr) > 0) | (not mask)).astype(np.float32)
        self.factors = np.zeros((k, terms.shape[0]), np.float32)

    def update(self, basis: np.ndarray, others: np.ndarray | None) -> np.ndarray:
        """Returns the links' pull on F. Without `others`, the links are ignored."""
        factors, gram = self.factors, basis @ basis.T
        if others is None or not self.links.nnz:
            pull, degree = np.zeros_like(factors), np.float32(0)
        else:
            pull, degree = _product(self.links, others), self.degree
        if not self.counted.any():
            factors[:] = pull / np.maximum(degree, 1e-30)
            return pull
        wanted = _product(self.terms, basis)
        wanted += pull
        curvature = np.maximum(np.outer(gram.diagonal(), self.counted) + degree, 1e-12)
        np.fill_diagonal(gram, 0)
        for j in [*range(len(basis))] * 2:
            rest = wanted[j] - self.counted * (gram[j] @ factors)
            np.divide(np.maximum(rest, 0, out=rest), curvature[j], out=factors[j])
        return pull

    def tension(self) -> float:
        return _dot(self.factors * self.degree, self.factors)


def _product(matrix: sparse.csr_array, factors: np.ndarray) -> np.ndarray:
    """`factors @ matrix.T`, with half of the factors on each of two cores."""
    halves = [np.ascontiguousarray(half.T) for half in np.array_split(factors, 2)]
    return np.vstack(in_threads(lambda half: np.ascontiguousarray((matrix @ half).T), halves))


def _dot(a: np.ndarray, b: np.ndarray) -> float:
    return float(np.sum(a * b, dtype=float))

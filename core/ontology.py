"""The Gene Ontology as a graph, and annotations carried up it."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from core.arrays import incidence

ASPECTS = {"bp": "biological process", "mf": "molecular function", "cc": "cellular component"}


class Ontology:
    """Live terms, numbered by their row in `terms`, under `is_a` and `part_of`."""

    def __init__(self, terms: pd.DataFrame, term_parents: pd.DataFrame) -> None:
        self.terms = terms
        self.ids = pd.Index(terms.go_id)
        child, parent = (self.ids.get_indexer(term_parents[end]) for end in ("go_id", "parent"))
        self.parents = incidence(child, parent, (len(terms), len(terms)))

    @cached_property
    def ancestors(self) -> sparse.csr_array:
        """Terms x terms: each row marks the term itself and all above it."""
        closure = (self.parents + sparse.eye_array(len(self.ids), dtype=bool)).tocsr()
        while (wider := closure @ closure).nnz > closure.nnz:
            closure = wider
        return closure

    @cached_property
    def is_root(self) -> np.ndarray:
        return np.diff(self.parents.indptr) == 0

    def propagate(self, annotations: pd.DataFrame, n_genes: int) -> sparse.csr_array:
        """Genes x terms: positive annotations with their ancestors, roots dropped.

        `NOT` rules out the term and all below it, whatever another row says.
        """

        def direct(rows: pd.DataFrame) -> sparse.csr_array:
            return incidence(rows.gene, self.ids.get_indexer(rows.go_id), (n_genes, len(self.ids)))

        ruled_out = direct(annotations[annotations.negated]) @ self.ancestors.T
        carried = (direct(annotations[~annotations.negated]) > ruled_out) @ self.ancestors
        carried.data &= ~self.is_root[carried.indices]
        carried.eliminate_zeros()
        return carried

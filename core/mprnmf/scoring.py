"""The default predictor's last step, from stored arrays to probabilities. It needs no training code."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from core.arrays import normalised
from core.calibration import calibrate
from core.mprnmf.views import VIEWS, Links

SPECIFIC = 300
"""A term with at most this many genes is specific."""
_CELLS_AT_ONCE = 1 << 20


@dataclass(frozen=True)
class Labels:
    """The annotated genes that predictions are learned from."""

    matrix: sparse.csr_array
    """Genes x terms, carried up the ontology."""
    aspect: np.ndarray
    """Each term's aspect, as a number."""
    below: sparse.csr_array
    """Terms x terms: each row marks the term itself and all under it."""

    @cached_property
    def annotated(self) -> np.ndarray:
        """Genes x aspects: whether the gene has any term there. If not, it says nothing."""
        return self.matrix @ self.in_aspect > 0

    @cached_property
    def in_aspect(self) -> np.ndarray:
        return np.equal.outer(self.aspect, np.arange(3)).astype(np.float32)

    @cached_property
    def by_term(self) -> sparse.csr_array:
        return self.matrix.T.tocsr()

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.matrix.sum(axis=0)

    @cached_property
    def prior(self) -> np.ndarray:
        """Each term's share of the genes that are annotated in its aspect."""
        return ((self.sizes + 0.5) / (self.annotated.sum(axis=0)[self.aspect] + 1)).astype("f4")

    def take(self, genes: np.ndarray) -> "Labels":
        return Labels(self.matrix[genes], self.aspect, self.below)


@dataclass(frozen=True)
class Scorer:
    """Blends the network's logit with each view's vote for a term, and calibrates the sum."""

    labels: Labels
    links: Links
    hidden: np.ndarray
    """The network's last hidden layer for each query."""
    weights: dict[str, np.ndarray]
    """`output` and `bias` of the network; the `blend`'s coefficients; the calibration's `knots`."""

    def probabilities(self, rows: np.ndarray, terms: np.ndarray) -> np.ndarray:
        return calibrate(self.margins(rows, terms), self.weights["knots"]).astype(np.float32)

    def margins(self, rows: np.ndarray, terms: np.ndarray) -> np.ndarray:
        """The blend's log odds, rows x terms, raised so that no term scores less than one below it."""
        below = self.labels.below[terms]
        needed, member = np.unique(below.indices, return_inverse=True)
        blocks = []
        for block in np.array_split(rows, 1 + len(rows) * len(needed) // _CELLS_AT_ONCE):
            inputs = zip(self.weights["blend"], self.inputs(block, needed), strict=True)
            margin = np.transpose(sum(weight * values for weight, values in inputs)).copy()
            blocks.append(np.maximum.reduceat(margin[member], below.indptr[:-1]).T)
        return np.vstack(blocks)

    def inputs(self, rows: np.ndarray, terms: np.ndarray) -> Iterator[np.ndarray]:
        """The blend's inputs, each of which broadcasts to rows x terms."""
        prior, aspect = self.labels.prior[terms], self.labels.aspect[terms]
        output, bias = self.weights["output"][:, terms], self.weights["bias"][terms]
        yield np.ones((1, 1), np.float32)
        yield np.log(prior / (1 - prior))[None]
        yield self.hidden[rows].astype(np.float32) @ output.astype(np.float32) + bias
        carried = self.labels.matrix if len(rows) == 1 else self.labels.matrix[:, terms]
        for view in VIEWS:
            links = self.links[view][rows]
            shares = normalised(links)
            vote = (shares @ carried).toarray()[:, terms if len(rows) == 1 else slice(None)]
            voters = (shares @ self.labels.annotated.astype(np.float32))[:, aspect]
            vote /= np.maximum(voters, 1e-6)
            lift = np.log1p(vote / prior)
            yield lift
            yield lift * np.log(prior)
            yield lift * np.log1p(links.sum(axis=1))[:, None]
            yield np.sqrt(vote)
            yield (voters > 0) * prior**0.25

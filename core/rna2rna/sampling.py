"""Training batches: nodes in proportion to √degree, the edges among them, and negatives."""

from typing import NamedTuple

import numpy as np

from core.arrays import incidence


class Pairs(NamedTuple):
    first: np.ndarray
    second: np.ndarray
    linked: np.ndarray


class Batch(NamedTuple):
    nodes: np.ndarray
    directed: Pairs
    """By place in `nodes`, as is `affinity`."""
    affinity: Pairs


class Sampler:
    def __init__(self, n_nodes: int, directed: np.ndarray, affinity: np.ndarray, negatives: int) -> None:
        self.graph = incidence(directed[:, 0], directed[:, 1], (n_nodes, n_nodes))
        self.affinity, self.negatives = affinity, negatives
        self.weights = np.sqrt(self.graph.sum(axis=0) + self.graph.sum(axis=1))

    def draw(self, size: int, rng: np.random.Generator) -> Batch:
        """`size` nodes with their induced edges, and `size` affinity edges."""
        # The highest of these keys are a weighted sample without replacement.
        keys = self.weights / rng.exponential(size=len(self.weights))
        drawn = np.argpartition(-keys, min(size, len(keys) - 1))[: min(size, np.count_nonzero(keys))]
        induced = self.graph[drawn][:, drawn]
        alike = (
            self.affinity[rng.integers(len(self.affinity), size=size)]
            if len(self.affinity)
            else self.affinity
        )
        nodes, place = np.unique(np.concatenate([drawn, alike.ravel()]), return_inverse=True)
        of_drawn, of_alike = place[: len(drawn)], place[len(drawn) :].reshape(-1, 2)

        sources, targets = induced.nonzero()
        first, second = self._with_negatives(sources, targets, np.arange(len(drawn)), rng)
        directed = Pairs(of_drawn[first], of_drawn[second], induced.toarray()[first, second])
        first, second = self._with_negatives(of_alike[:, 0], of_alike[:, 1], of_alike.ravel(), rng)
        return Batch(nodes, directed, Pairs(first, second, np.arange(len(first)) < len(alike)))

    def _with_negatives(
        self, first: np.ndarray, second: np.ndarray, pool: np.ndarray, rng: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """The positives, then each one's first node with others from the pool."""
        others = rng.choice(pool, len(first) * self.negatives)
        return np.tile(first, 1 + self.negatives), np.concatenate([second, others])

"""The network embeddings that the rna2rna paper is compared with. Each gives [source, target] rows."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import aslinearoperator, svds

from core.arrays import incidence

_HALF, _STEPS, _BATCH, _NEGATIVES = 64, 500, 16_384, 5


def all_rivals(n_nodes: int, edges: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    graph = incidence(edges[:, 0], edges[:, 1], (n_nodes, n_nodes))
    return {"HOPE": hope(graph, seed), "LINE": line(graph, seed), "node2vec": node2vec(graph, seed)}


def hope(graph: sparse.csr_array, seed: int) -> np.ndarray:
    """The SVD of the Katz index, up to paths of three edges."""
    adjacency = graph.astype(np.float32)
    step = aslinearoperator(adjacency * (0.5 / svds(adjacency, 1, rng=seed)[1][0]))
    left, values, right = svds(step + step**2 + step**3, _HALF, rng=seed, tol=1e-3)
    return (np.hstack([left, right.T]) * np.sqrt(np.tile(values, 2))).astype(np.float32)


def line(graph: sparse.csr_array, seed: int) -> np.ndarray:
    """Second-order proximity: each node predicts its edges' other ends."""
    edges = np.column_stack((graph + graph.T).nonzero())
    return _skip_gram(graph, lambda rng: edges[rng.integers(len(edges), size=_BATCH)], seed)


def node2vec(graph: sparse.csr_array, seed: int, p: float = 1, q: float = 0.5) -> np.ndarray:
    """Each node predicts the next four on walks that return with weight 1/p and stray with 1/q."""
    both = (graph + graph.T).tocsr()
    degree = np.diff(both.indptr)

    def draw(rng: np.random.Generator) -> np.ndarray:
        def neighbour(nodes: np.ndarray) -> np.ndarray:
            return both.indices[both.indptr[nodes] + rng.integers(degree[nodes])]

        walk = [rng.choice(np.flatnonzero(degree), _BATCH // 10)]
        walk.append(neighbour(walk[0]))
        for _ in range(3):
            step, pending = walk[-1].copy(), np.arange(len(walk[0]))
            while len(pending):
                step[pending] = tried = neighbour(walk[-1][pending])
                last = walk[-2][pending]
                weight = np.where(tried == last, 1 / p, np.where(both[last, tried], 1, 1 / q))
                pending = pending[rng.random(len(pending)) * max(1, 1 / p, 1 / q) > weight]
            walk.append(step)
        return np.vstack([np.column_stack([walk[i], walk[j]]) for j in range(5) for i in range(j)])

    return _skip_gram(graph, draw, seed)


def _skip_gram(
    graph: sparse.csr_array, draw: Callable[[np.random.Generator], np.ndarray], seed: int
) -> np.ndarray:
    import torch
    from torch.nn.functional import logsigmoid

    rng = np.random.default_rng(seed)
    tables = torch.tensor(0.05 * rng.standard_normal((2, graph.shape[0], _HALF), np.float32))
    source, target = (table.clone().requires_grad_() for table in tables)
    optimiser = torch.optim.Adam([source, target], 0.02, fused=True)
    noise = (graph.sum(axis=0) + graph.sum(axis=1)) ** 0.75
    for _ in range(_STEPS):
        first, second = torch.as_tensor(draw(rng), dtype=torch.long).T
        others = torch.as_tensor(rng.choice(len(noise), 64, p=noise / noise.sum()))
        own = source.index_select(0, first)
        loss = -logsigmoid((own * target.index_select(0, second)).sum(dim=1)).mean()
        loss -= _NEGATIVES * logsigmoid(-own @ target.index_select(0, others).T).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    return torch.cat([source, target], dim=1).detach().numpy()

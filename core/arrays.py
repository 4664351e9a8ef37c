"""Array routines that several methods share."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from threadpoolctl import ThreadpoolController

Part = TypeVar("Part")
Done = TypeVar("Done")

_BLOCK_CELLS = 1 << 22
_WORKERS = min(8, os.cpu_count() or 1)


def incidence(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int]) -> sparse.csr_array:
    """A boolean matrix that marks each (row, column) pair."""
    return sparse.csr_array((np.ones(np.size(rows), bool), (rows, columns)), shape=shape)


def unit_rows(matrix: np.ndarray, *, centre: bool = False) -> np.ndarray:
    """Rows of length one, whose products are cosines or, if centred, Pearson correlations."""
    rows = np.asarray(matrix, np.float32)
    if centre:
        rows = rows - rows.mean(axis=1, keepdims=True)
    length = np.linalg.norm(rows, axis=1, keepdims=True)
    return np.divide(rows, length, out=np.zeros_like(rows), where=length > 1e-5)


def top_columns(scores: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's `k` highest scores, best first."""
    k = min(k, scores.shape[1])
    columns = np.argpartition(scores, -k, axis=1)[:, scores.shape[1] - k :]
    values = np.take_along_axis(scores, columns, axis=1)
    order = np.argsort(-values, axis=1, kind="stable")
    return np.take_along_axis(columns, order, axis=1), np.take_along_axis(values, order, axis=1)


def top_products(
    queries: np.ndarray | sparse.csr_array,
    references: np.ndarray | sparse.csr_array,
    k: int,
    *,
    exclude: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """The `k` references with the highest dot product for each query, and those products.

    It works in blocks, so no all-pairs matrix is held. `exclude` gives each query one reference
    to pass over, usually itself, or -1.
    """
    step = max(1, _BLOCK_CELLS // max(1, references.shape[0]))
    k = min(k, references.shape[0] - (exclude is not None))
    transposed = references.T.tocsr() if isinstance(references, sparse.sparray) else references.T
    nearest = np.empty((queries.shape[0], k), np.int32)
    products = np.empty((queries.shape[0], k), np.result_type(queries.dtype, np.float32))

    def search(start: int) -> None:
        rows = slice(start, start + step)
        block = queries[rows] @ transposed
        block = block.toarray() if isinstance(block, sparse.sparray) else block
        if exclude is not None:
            own = np.flatnonzero(exclude[rows] >= 0)
            block[own, exclude[rows][own]] = -np.inf
        nearest[rows], products[rows] = top_columns(block, k)

    in_threads(search, range(0, queries.shape[0], step))
    return nearest, products


def standardised(matrix: np.ndarray) -> np.ndarray:
    """Columns with mean 0 and deviation 1. A constant column becomes zeros."""
    spread = matrix.std(axis=0)
    return ((matrix - matrix.mean(axis=0)) / np.where(spread > 1e-6, spread, np.inf)).astype("f4")


def principal_components(matrix: np.ndarray, n: int) -> np.ndarray:
    """The rows' first `n` coordinates. A row of zeros, which stands for no data, stays zeros."""
    present = np.count_nonzero(matrix, axis=1) > 0
    centred = np.where(present[:, None], matrix - matrix[present].sum(0) / max(1, present.sum()), 0)
    axes = np.linalg.eigh(centred.T.astype(float) @ centred)[1][:, ::-1]
    return (centred @ axes[:, :n]).astype(np.float32)


def in_threads(work: Callable[[Part], Done], parts: Sequence[Part]) -> list[Done]:
    """`work` on each part, a core each. NumPy and SciPy release the interpreter while they compute."""
    if len(parts) <= 1:
        return [work(part) for part in parts]
    with _pools().limit(limits=1, user_api="blas"), ThreadPoolExecutor(_WORKERS) as pool:
        return list(pool.map(work, parts))


@cache
def _pools() -> ThreadpoolController:
    return ThreadpoolController()


def memberships(rows: ArrayLike, labels: ArrayLike, n_rows: int) -> sparse.csr_array:
    """Rows x the distinct labels."""
    distinct, columns = np.unique(np.asarray(labels, object), return_inverse=True)
    return incidence(rows, columns, (n_rows, len(distinct)))


def normalised(weights: sparse.csr_array) -> sparse.csr_array:
    """Each row's weights as shares."""
    scale = 1 / np.maximum(weights.sum(axis=1), 1e-12)
    shares = weights.data * np.repeat(scale, np.diff(weights.indptr))
    return sparse.csr_array(
        (shares.astype(np.float32), weights.indices.copy(), weights.indptr.copy()), weights.shape
    )

"""Matrices in the compact forms in which an atlas stores them."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from core.atlas.format import Arrays


def pack_sparse(matrix: sparse.csr_array) -> Arrays:
    """Values must lie between 0 and 1. They keep a byte each, or none if all are 1."""
    packed = {
        "shape": np.array(matrix.shape),
        "starts": matrix.indptr.astype(np.int32),
        "columns": matrix.indices.astype(np.min_scalar_type(matrix.shape[1])),
    }
    return (
        packed
        if (matrix.data == 1).all()
        else packed | {"values": np.ceil(255 * matrix.data.clip(0, 1)).astype(np.uint8)}
    )


def unpack_sparse(packed: Mapping[str, np.ndarray]) -> sparse.csr_array:
    columns = packed["columns"].astype(np.int32)
    values = packed["values"] / np.float32(255) if "values" in packed else np.ones(len(columns), "f4")
    return sparse.csr_array((values, columns, packed["starts"].copy()), tuple(packed["shape"]))


def pack_directions(rows: np.ndarray) -> np.ndarray:
    """A byte for each coordinate. `unit_rows` restores each row's direction."""
    return np.round(127 * rows / np.abs(rows).max(axis=1, keepdims=True).clip(1e-9)).astype(np.int8)


def rounded(values: np.ndarray) -> np.ndarray:
    """To about three significant digits, so that a column of them compresses."""
    mantissa, exponent = np.frexp(values)
    return np.ldexp(np.round(mantissa * 512) / 512, exponent).astype(np.float32)

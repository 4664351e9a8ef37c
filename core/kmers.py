"""Nucleotide sequences as numbers."""

from collections.abc import Iterable

import numpy as np

UNKNOWN = 4
_CODES = np.full(256, UNKNOWN, np.uint8)
_CODES[list(b"ACGTUacgtu")] = [0, 1, 2, 3, 3] * 2


def encode(sequence: str) -> np.ndarray:
    """A, C, G and T or U as 0 to 3; any other letter as `UNKNOWN`."""
    return _CODES[np.frombuffer(sequence.encode("ascii", "replace"), np.uint8)]


def words(bases: np.ndarray, k: int) -> np.ndarray:
    """The k-mer that starts at each position, as a base-4 number; -1 if it holds an unknown."""
    n = max(0, len(bases) - k + 1)
    word = np.zeros(n, np.int64)
    unknown = np.zeros(n, bool)
    for offset in range(k):
        window = bases[offset : offset + n]
        word = word << 2 | window & 3
        unknown |= window == UNKNOWN
    return np.where(unknown, -1, word)


def frequencies(sequences: Iterable[str], *ks: int) -> np.ndarray:
    """Sequences x k-mers, alphabetically for each k in turn. Each k's columns sum to one."""
    rows = []
    for sequence in sequences:
        bases = encode(sequence)
        counts = [np.bincount(words(bases, k) + 1, minlength=4**k + 1)[1:] for k in ks]
        rows.append(np.concatenate([count / max(1, count.sum()) for count in counts]))
    return np.array(rows, np.float32).reshape(len(rows), sum(4**k for k in ks))

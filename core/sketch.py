"""Fingerprints of sequences: hashes of a fixed sample of their 24-mers.

The sample depends on the 24-mer alone, so two transcripts that share a stretch share its hashes.
A hash has fewer bits than its 24-mer and no position, so the sequence cannot be read back.
"""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from core import kmers
from core.arrays import incidence

_MIX = np.uint64(0x9E3779B97F4A7C15)


def hashes(sequence: str) -> np.ndarray:
    """The distinct 32-bit hashes of all the 24-mers, in rising order."""
    words = kmers.words(kmers.encode(sequence), 24)
    mixed = (words[words >= 0].astype(np.uint64) + np.uint64(1)) * _MIX
    return np.unique(((mixed ^ mixed >> np.uint64(29)) * _MIX >> np.uint64(32)).astype(np.uint32))


def shared_sequence(sequences: Iterable[str]) -> sparse.csr_array:
    """The share of each transcript (row) that another (column) holds too, as isoforms do."""
    sampled = [all_[all_ < 2**32 // 8] for all_ in map(hashes, sequences)]
    sizes = np.array([len(sample) for sample in sampled])
    _, columns, holders = np.unique(np.concatenate(sampled), return_inverse=True, return_counts=True)
    # What dozens of transcripts hold is a repeat, not a shared locus.
    kept = holders[columns] <= 30
    rows = np.repeat(np.arange(len(sampled)), sizes)
    holds = incidence(rows[kept], columns[kept], (len(sampled), len(holders))).astype(np.float32)
    shared = (holds @ holds.T).tocsr()
    shared -= sparse.diags_array(shared.diagonal())
    return (sparse.diags_array(1 / np.maximum(sizes, 1)) @ shared).tocsr()

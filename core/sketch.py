"""Fingerprints of sequences: hashes of a fixed sample of their 24-mers.

The sample depends on the 24-mer alone, so two transcripts that share a stretch share its hashes.
A hash has fewer bits than its 24-mer and no position, so the sequence cannot be read back.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from core import kmers

_KEPT = 12
_MIX = np.uint64(0x9E3779B97F4A7C15)


def hashes(sequence: str) -> np.ndarray:
    """The distinct 32-bit hashes of all the 24-mers, in rising order."""
    words = kmers.words(kmers.encode(sequence), 24)
    mixed = (words[words >= 0].astype(np.uint64) + np.uint64(1)) * _MIX
    return np.unique(((mixed ^ mixed >> np.uint64(29)) * _MIX >> np.uint64(32)).astype(np.uint32))


def fingerprints(sequences: Iterable[str]) -> dict[str, np.ndarray]:
    """Each sequence's lowest few hashes, sorted, with their `owners` (places in `sequences`)."""
    lowest = [hashes(sequence)[: 4 * _KEPT] for sequence in sequences]
    owners = np.repeat(np.arange(len(lowest), dtype=np.int32), [len(own) for own in lowest])
    values = np.concatenate(lowest)
    _, which, holders = np.unique(values, return_inverse=True, return_counts=True)
    # What many transcripts hold is a repeat, and identifies none of them.
    values, owners = values[holders[which] <= 4], owners[holders[which] <= 4]
    kept = np.flatnonzero(np.arange(len(owners)) - np.searchsorted(owners, owners) < _KEPT)
    kept = kept[np.argsort(values[kept], kind="stable")]
    return {
        "hashes": values[kept],
        "owners": owners[kept],
        "sizes": np.bincount(owners[kept]).astype(np.uint8),
    }


def recognise(sequence: str, known: Mapping[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The owners with at least 40% of their fingerprint in `sequence`, best first, and those shares."""
    own = hashes(sequence)
    first, last = (np.searchsorted(known["hashes"], own, side) for side in ("left", "right"))
    found = [known["owners"][a:b] for a, b in zip(first[last > first], last[last > first], strict=True)]
    owners, hits = np.unique(np.concatenate([np.empty(0, int), *found]), return_counts=True)
    shares = hits / known["sizes"][owners]
    best = [at for at in np.argsort(-shares, kind="stable") if shares[at] >= 0.4 and hits[at] >= 3]
    return owners[best], shares[best]

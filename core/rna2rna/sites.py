"""miRNA seed sites on transcripts.

A site pairs with the miRNA's nucleotides 2-7 (6mer), and also with nucleotide 8 (7mer-m8), or has
an A opposite nucleotide 1 (7mer-A1), or both (8mer). Its position is that of the first of the six
bases, from 1.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core import kmers
from core.arrays import in_threads

SITE_TYPES = ("6mer", "7mer-A1", "7mer-m8", "8mer")
EXTENSIVE = 8
"""This many consecutive pairs beyond nucleotide 8 are extensive 3' pairing."""

_LONGEST_MIRNA, _PAD = 24, 32
_LOOPS = (0, 1, -1, 2, -2, 3, 4)
"""Bases that the transcript (or, if negative, the miRNA) may loop out between seed and 3' pairing."""
_BASES_AT_ONCE = 500_000


def seed_of(mirna: str) -> str:
    """Nucleotides 2-8, which a seed family shares."""
    return mirna[1:8]


def find_sites(transcripts: Sequence[str], mirnas: Sequence[str]) -> pd.DataFrame:
    """A row per site: `transcript`, `mirna`, `position`, `type` (a place in `SITE_TYPES`), the longest
    `run` of pairs beyond nucleotide 8 with its `loop`, the most `pairs` there, and the flanks' `au` share.
    """
    wanted = _complements(mirnas)
    batch = np.cumsum([len(transcript) + _PAD for transcript in transcripts]) // _BASES_AT_ONCE
    groups = np.split(np.arange(len(transcripts)), np.flatnonzero(np.diff(batch)) + 1)
    parts = in_threads(lambda rows: _scan([transcripts[row] for row in rows], rows, wanted), groups)
    return pd.concat(parts, ignore_index=True)


def _complements(mirnas: Sequence[str]) -> np.ndarray:
    """The base that pairs with each nucleotide of each miRNA, or a code that matches nothing."""
    bases = np.array([kmers.encode(m[:_LONGEST_MIRNA].ljust(_LONGEST_MIRNA, "N")) for m in mirnas])
    return np.where(bases == kmers.UNKNOWN, 9, 3 - bases).astype(np.uint8).reshape(-1, _LONGEST_MIRNA)


def _scan(transcripts: list[str], numbers: np.ndarray, wanted: np.ndarray) -> pd.DataFrame:
    bases = kmers.encode("".join("N" * _PAD + transcript for transcript in transcripts) + "N" * _PAD)
    starts = np.cumsum([_PAD] + [len(transcript) + _PAD for transcript in transcripts])
    seeds = np.where((wanted[:, 1:7] < 4).all(axis=1), wanted[:, 1:7] @ 4 ** np.arange(6), 4**6)
    by_seed, counts = np.argsort(seeds, kind="stable"), np.bincount(seeds, minlength=4**6 + 2)
    words = kmers.words(bases, 6)
    at = np.repeat(np.arange(len(words)), counts[words])
    nth = np.arange(len(at)) - np.repeat(np.cumsum(counts[words]) - counts[words], counts[words])
    mirna = by_seed[(np.cumsum(counts) - counts)[words[at]] + nth]

    # The transcript runs against the miRNA: nucleotide n (from 0) faces the base at + 6 - n.
    facing = {n: bases[at + 6 - n] for n in range(6, _LONGEST_MIRNA + max(_LOOPS))}
    needs = np.ascontiguousarray(wanted[mirna].T)
    best_run, best_loop, most_pairs = (np.zeros(len(at), np.int8) for _ in range(3))
    for loop in _LOOPS:
        run, longest, pairs = (np.zeros(len(at), np.int8) for _ in range(3))
        for n in range(8 + max(0, -loop), _LONGEST_MIRNA):
            paired = facing[n + loop] == needs[n]
            run = (run + 1) * paired
            longest, pairs = np.maximum(longest, run), pairs + paired
        best_loop[longest > best_run] = loop
        best_run, most_pairs = np.maximum(best_run, longest), np.maximum(most_pairs, pairs)
    weak, known = (np.cumsum(mask, dtype=np.int32) for mask in (np.isin(bases, (0, 3)), bases < 4))
    transcript = np.searchsorted(starts, at, "right") - 1
    return pd.DataFrame(
        {
            "transcript": numbers[transcript].astype(np.int32),
            "mirna": mirna.astype(np.int32),
            "position": (at - starts[transcript] + 1).astype(np.int32),
            "type": (2 * (facing[7] == needs[7]) + (bases[at + 6] == 0)).astype(np.int8),
            "run": best_run,
            "loop": best_loop,
            "pairs": most_pairs,
            "au": ((weak[at + 30] - weak[at - 25]) / (known[at + 30] - known[at - 25])).astype("f4"),
        }
    )


def pairing(transcript: str, mirna: str, position: int, loop: int) -> tuple[str, str, str]:
    """Three lines that draw a site: the transcript 5' to 3', the pairs, and the miRNA 3' to 5'."""
    upstream = transcript[: position + 6][::-1].ljust(len(mirna) + _PAD)
    if position + 6 > len(transcript):
        upstream = " " + upstream
    ours = upstream[:8] + "-" * -loop + upstream[8 : len(mirna) + loop]
    theirs = mirna[:8] + "-" * loop + mirna[8:]
    marks = "".join(
        "|" if a + b in ("AT", "TA", "CG", "GC") else ":" if a + b in ("GT", "TG") else " "
        for a, b in zip(ours, theirs, strict=True)
    )
    return ours[::-1].replace("T", "U"), marks[::-1], theirs[::-1].replace("T", "U")

"""The paper's descriptions of a transcript and of a protein."""

from collections.abc import Iterable

import numpy as np

from core import kmers

# PROFEAT's 24 ways of sorting amino acids into three groups, in the order of the authors' table:
# hydrophobicity, volume, polarity, polarisability, charge, structure, accessibility, and so on.
_GROUPINGS = (
    "DEKNQR AGHPSTY CFILMVW",
    "ACDGPST EILNQV FHKMRWY",
    "CFILMVWY AGPST DEHKNQR",
    "ADGST CEILNPQV FHKMRWY",
    "KR ACFGHILMNPQSTVWY DE",
    "AEHKLMQR CFITVWY DGNPS",
    "ACFGILVW DEKNQR HMPSTY",
    "ADGHNQR CEKST FILMPVWY",
    "AGS CDEHIKLMNPQTV FRWY",
    "ACGKRT EFHILMNPQSVW DY",
    "HKNQR DESTWY ACFGILMPV",
    "DEHNQR KSTWY ACFGILMPV",
    "DEHKNQR ACGPSTVY FILMW",
    "EGKNQS ADHIPRTV CFLMWY",
    "DHIKNPRWY AEFGMQST CLV",
    "CDFMPQRWY AGHLNSTV EIK",
    "GKNQRSTY ADEFHILVW CMP",
    "GHKNQRSTY ADEFIPVW CLM",
    "HKMRY FGILNPQSVW ACDET",
    "GHKMRSWY AFINPQT CDELV",
    "HKMQRS ADEFGLNPVY CITW",
    "CFHWY GILMNRST ADEKPQV",
    "CFHMWY DGILNSTV AEKPQR",
    "DEHRY CFKMNQSTW AGILPV",
)
_GROUP_OF = np.array(
    [
        [next((g for g, group in enumerate(way.split()) if chr(c) in group), 3) for c in range(128)]
        for way in _GROUPINGS
    ]
)


def composition(sequences: Iterable[str]) -> np.ndarray:
    """The shares of the 4 bases and the 16 dinucleotides; zeros for an empty sequence."""
    return kmers.frequencies(sequences, 1, 2)


def ctd(sequences: Iterable[str]) -> np.ndarray:
    """Composition (72), transition (72) and distribution (360) of amino-acid groups, in percent."""
    return np.array([_ctd(sequence) for sequence in sequences]).reshape(-1, 504)


def _ctd(sequence: str) -> np.ndarray:
    n = len(sequence)
    if n < 2:
        return np.zeros(504)
    groups = _GROUP_OF[:, np.frombuffer(sequence.upper().encode("ascii", "replace"), np.uint8)]
    member = groups[:, None, :] == np.arange(3)[:, None]
    counts = member.sum(axis=2)
    steps = (1 << groups[:, 1:]) | (1 << groups[:, :-1])
    transitions = (steps[:, None, :] == np.array([0b011, 0b101, 0b110])[:, None]).sum(axis=2)
    # Where the first residue of a group lies, then the one at each quarter of its count.
    ranks = np.maximum(1, counts[:, None, :] * np.arange(5)[:, None] // 4)
    places = (member.cumsum(axis=2)[:, None] < ranks[..., None]).sum(axis=3) + 1
    places *= counts[:, None, :] > 0
    parts = (counts / n, transitions / (n - 1), places / n)
    return 100 * np.concatenate([part.ravel() for part in parts])

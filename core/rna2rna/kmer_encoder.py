"""The default encoder's input, and the encoder itself run without torch."""

from collections.abc import Iterable, Mapping

import numpy as np

from core import kmers, perceptron

LONGEST = 100_000


def kmer_inputs(sequences: Iterable[str]) -> np.ndarray:
    """Roots of the 3- and 4-mer shares, less an even share, and the log length. No sequence gives zeros."""
    read = [sequence[:LONGEST] for sequence in sequences]
    lengths = np.array([len(sequence) for sequence in read])[:, None]
    even = np.repeat([1 / 8, 1 / 16], [64, 256])
    columns = [4 * (np.sqrt(kmers.frequencies(read, 3, 4)) - even), np.log((lengths + 1) / 1000) / 2]
    return (np.hstack(columns) * (lengths > 0)).astype(np.float32)


def encode(weights: Mapping[str, np.ndarray], sequences: Iterable[str]) -> np.ndarray:
    """Where new sequences lie in the embedding."""
    return perceptron.logits(weights, kmer_inputs(sequences))

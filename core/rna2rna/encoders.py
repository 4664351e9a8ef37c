"""Networks from a sequence to y = [s, t]: its place as a source and as a target."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from core import kmers
from core.rna2rna.kmer_encoder import kmer_inputs

HALF = 64


class KmerEncoder(nn.Module):
    """Reads the whole transcript, as k-mer frequencies."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(321, 256), nn.Linear(256, 2 * HALF)

    @staticmethod
    def prepare(sequences: Sequence[str]) -> np.ndarray:
        return kmer_inputs(sequences)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.output(self.hidden(inputs).relu())

    def weights(self) -> dict[str, np.ndarray]:
        """In the form that `kmer_encoder.encode` runs."""
        layers = {
            "w0": self.hidden.weight.T,
            "b0": self.hidden.bias,
            "w1": self.output.weight.T,
            "b1": self.output.bias,
        }
        return {name: values.numpy(force=True).copy() for name, values in layers.items()}


class ConvolutionLstmEncoder(nn.Module):
    """The authors' encoder. It reads the first 1,400 nt."""

    LENGTH = 1400

    def __init__(self) -> None:
        super().__init__()
        self.convolutions = nn.Sequential(
            *(nn.Conv1d(4, 320, 12), nn.ReLU(), nn.MaxPool1d(6)),
            *(nn.Conv1d(320, 192, 6), nn.ReLU(), nn.BatchNorm1d(192), nn.MaxPool1d(3)),
        )
        self.lstm = nn.LSTM(192, 320, batch_first=True, bidirectional=True)
        self.heads = nn.Sequential(nn.Linear(640, 1024), nn.ReLU(), nn.Linear(1024, 2 * HALF))

    @classmethod
    def prepare(cls, sequences: Sequence[str]) -> np.ndarray:
        return np.array([kmers.encode(s[: cls.LENGTH].ljust(cls.LENGTH, "N")) for s in sequences])

    def forward(self, bases: torch.Tensor) -> torch.Tensor:
        one_hot = nn.functional.one_hot(bases.long(), 5)[:, :, :4].float()
        _, (last, _) = self.lstm(self.convolutions(one_hot.mT).mT)
        return self.heads(torch.cat(tuple(last), dim=1))


ENCODERS: dict[str, type[KmerEncoder | ConvolutionLstmEncoder]] = {
    "kmer": KmerEncoder,
    "convolution-lstm": ConvolutionLstmEncoder,
}

"""Trains the embedding: y = encoder(sequence) + a learned residual for each RNA.

A directed edge i → j has the distance d = |s_i - t_j|, and an affinity edge d = |y_i - y_j|. The
loss is the cross-entropy of the logits b - γd² on directed edges, plus λ times that on affinity
edges, with γ = 2 and each b learned.
"""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import nn

from core.progress import Progress, silent
from core.rna2rna.encoders import ENCODERS, HALF
from core.rna2rna.sampling import Batch, Pairs, Sampler

GAMMA = 2.0
_CHECK_EVERY = 100
_RATES = (1e-3, 7e-3)
"""Of the encoder and of the residuals. Both fall over the second half of training."""


def edge_loss(squared_distances: torch.Tensor, linked: np.ndarray, bias: torch.Tensor) -> torch.Tensor:
    targets = torch.as_tensor(linked, dtype=torch.float32, device=bias.device)
    total = nn.functional.binary_cross_entropy_with_logits(
        bias - GAMMA * squared_distances, targets, reduction="sum"
    )
    return total / max(1, len(linked))


def squared_distances(first: torch.Tensor, second: torch.Tensor, pairs: Pairs) -> torch.Tensor:
    """Taken from one product of the rows in use, which is far quicker than a difference per pair."""
    (rows, i), (columns, j) = (
        (torch.as_tensor(part, device=first.device) for part in np.unique(end, return_inverse=True))
        for end in pairs[:2]
    )
    a, b = first.index_select(0, rows), second.index_select(0, columns)
    products = (a @ b.T).flatten().index_select(0, i * len(columns) + j)
    return a.square().sum(1).index_select(0, i) + b.square().sum(1).index_select(0, j) - 2 * products


class _Network(nn.Module):
    def __init__(self, encoder: str, sequences: Sequence[str]) -> None:
        super().__init__()
        self.encoder = ENCODERS[encoder]()
        self.inputs = nn.Buffer(torch.from_numpy(self.encoder.prepare(sequences)), persistent=False)
        self.residual = nn.Parameter(0.01 * torch.randn(len(sequences), 2 * HALF))
        self.bias = nn.Parameter(torch.zeros(2))

    def forward(self, nodes: np.ndarray) -> torch.Tensor:
        rows = torch.as_tensor(nodes, device=self.residual.device)
        return self.encoder(self.inputs[rows]) + self.residual.index_select(0, rows)

    def loss(self, batch: Batch, affinity_weight: float) -> torch.Tensor:
        y = self(batch.nodes)
        d1 = squared_distances(y[:, :HALF], y[:, HALF:], batch.directed)
        d2 = squared_distances(y, y, batch.affinity)
        directed = edge_loss(d1, batch.directed.linked, self.bias[0])
        return directed + affinity_weight * edge_loss(d2, batch.affinity.linked, self.bias[1])


class Rna2rna:
    """Embeds RNAs from their sequences and edges, on a GPU if there is one.

    Training ends after `steps`, after `max_seconds`, or when the loss on a held-out fiftieth of the
    edges has not fallen for `patience` checks. With a `checkpoint` file, it resumes from there.
    After `fit`: `embedding_` (RNAs x 128), `encoder_`, `steps_` and `validation_loss_`.
    """

    def __init__(
        self,
        *,
        encoder: str = "kmer",
        steps: int = 1200,
        batch_size: int = 1024,
        negatives: int = 5,
        affinity_weight: float = 3.0,
        patience: int = 8,
        max_seconds: float = np.inf,
        checkpoint: Path | None = None,
        random_state: int = 0,
    ) -> None:
        self.encoder = encoder
        self.steps = steps
        self.batch_size = batch_size
        self.negatives = negatives
        self.affinity_weight = affinity_weight
        self.patience = patience
        self.max_seconds = max_seconds
        self.checkpoint = checkpoint
        self.random_state = random_state

    def fit(
        self,
        sequences: Sequence[str],
        directed: np.ndarray,
        affinity: np.ndarray,
        progress: Progress = silent,
    ) -> Self:
        """Edges are pairs (n x 2) of places in `sequences`, where an unknown sequence is empty."""
        torch.manual_seed(self.random_state)
        rng = np.random.default_rng(self.random_state)
        self._network = _Network(self.encoder, sequences).to("cuda" if torch.cuda.is_available() else "cpu")
        network = self._network
        groups: list[dict[str, Any]] = [
            {"params": network.encoder.parameters()},
            {"params": [network.residual, network.bias]},
        ]
        self._optimiser = torch.optim.Adam(groups, fused=True)
        splits = [np.split(rng.permutation(edges), [len(edges) // 50]) for edges in (directed, affinity)]
        held_out, sampler = (
            Sampler(len(sequences), part[0], part[1], self.negatives) for part in zip(*splits, strict=True)
        )
        checks = [held_out.draw(self.batch_size, rng) for _ in range(4)]
        self.steps_, self.validation_loss_ = 0, []
        self._resume()
        deadline = time.monotonic() + self.max_seconds
        while self.steps_ < self.steps and time.monotonic() < deadline and not self._stalled():
            # Seeded by the step, so that a resumed run repeats an unbroken one.
            batch = sampler.draw(self.batch_size, np.random.default_rng([self.random_state, self.steps_]))
            for group, rate in zip(self._optimiser.param_groups, _RATES, strict=True):
                group["lr"] = rate * min(1, 0.02 + 2 * (1 - self.steps_ / self.steps))
            self._optimiser.zero_grad()
            network.train().loss(batch, self.affinity_weight).backward()
            self._optimiser.step()
            self.steps_ += 1
            if self.steps_ % _CHECK_EVERY == 0:
                with torch.no_grad():
                    losses = [
                        network.eval().loss(b, self.affinity_weight).item() for b in checks if len(b.nodes)
                    ]
                self.validation_loss_ += [float(np.mean(losses))] if losses else []
                self._save()
                progress(self.steps_ / self.steps, f"step {self.steps_}")
        self.encoder_ = network.encoder
        return self

    def embed(self, rnas: np.ndarray) -> np.ndarray:
        """The trained RNAs' y, by their places."""
        with torch.no_grad():
            blocks = np.array_split(rnas, 1 + len(rnas) // self.batch_size)
            return torch.cat([self._network.eval()(block) for block in blocks]).numpy(force=True)

    @property
    def embedding_(self) -> np.ndarray:
        return self.embed(np.arange(len(self._network.residual)))

    def _stalled(self) -> bool:
        losses = self.validation_loss_
        return len(losses) > self.patience and min(losses[-self.patience :]) >= min(losses[: -self.patience])

    def _save(self) -> None:
        if self.checkpoint:
            state = {f"network/{name}": value for name, value in self._network.state_dict().items()}
            for number, moments in self._optimiser.state_dict()["state"].items():
                state |= {f"{number}/{name}": value for name, value in moments.items()}
            state["run/steps"] = torch.tensor(self.steps_)
            state["run/losses"] = torch.tensor(self.validation_loss_, dtype=torch.float64)
            partial = self.checkpoint.with_suffix(".partial")
            save_file({name: value.cpu().contiguous() for name, value in state.items()}, partial)
            partial.replace(self.checkpoint)

    def _resume(self) -> None:
        if self.checkpoint and self.checkpoint.is_file():
            parts: dict[str, dict[str, torch.Tensor]] = {}
            for key, value in load_file(self.checkpoint).items():
                part, name = key.split("/")
                parts.setdefault(part, {})[name] = value.clone()
            run = parts.pop("run")
            self.steps_, self.validation_loss_ = int(run["steps"]), run["losses"].tolist()
            self._network.load_state_dict(parts.pop("network"))
            moments = {int(number): values for number, values in parts.items()}
            self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": moments})

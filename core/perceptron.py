"""A small network for multi-label problems. Torch trains it; NumPy alone runs it."""

from collections.abc import Callable, Mapping
from itertools import pairwise

import numpy as np

Weights = dict[str, np.ndarray]
"""Layer i is `w{i}` (inputs x outputs) and `b{i}`."""
Batch = tuple[np.ndarray, np.ndarray, np.ndarray | None]
"""Inputs, targets, and each target's weight in the loss if they differ."""


def train(
    draw: Callable[[np.random.Generator], Batch],
    prior: np.ndarray,
    *,
    hidden: tuple[int, ...],
    steps: int,
    seed: int,
    dropout: float = 0.3,
    rate: float = 3e-3,
    decay: float = 0.1,
) -> Weights:
    """Minimise cross-entropy on the batches that `draw` gives, starting from each label's `prior`."""
    import torch

    rng = np.random.default_rng(seed)
    torch.manual_seed(seed)
    sizes = (draw(rng)[0].shape[1], *hidden, len(prior))
    layers = [torch.nn.Linear(*pair) for pair in pairwise(sizes)]
    start = np.clip(prior, 1e-4, 1 - 1e-4)
    layers[-1].bias.data = torch.tensor(np.log(start / (1 - start)), dtype=torch.float32)
    groups = [
        {"params": [layer.weight for layer in layers], "weight_decay": decay},
        {"params": [layer.bias for layer in layers], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    for _ in range(steps):
        inputs, targets, counted = draw(rng)
        x = torch.as_tensor(inputs, dtype=torch.float32)
        for layer in layers[:-1]:
            x = layer(x).relu()
            x = x * torch.from_numpy((rng.random(x.shape, np.float32) >= dropout) / np.float32(1 - dropout))
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            layers[-1](x),
            torch.as_tensor(targets, dtype=torch.float32),
            None if counted is None else torch.as_tensor(counted, dtype=torch.float32),
            reduction="sum",
        )
        optimiser.zero_grad()
        (loss / len(inputs)).backward()
        optimiser.step()
        schedule.step()
    weights = {f"w{i}": layer.weight.detach().numpy().T.copy() for i, layer in enumerate(layers)}
    return weights | {f"b{i}": layer.bias.detach().numpy() for i, layer in enumerate(layers)}


def last_hidden(weights: Mapping[str, np.ndarray], inputs: np.ndarray) -> np.ndarray:
    for i in range(_depth(weights) - 1):
        inputs = np.maximum(0, inputs @ weights[f"w{i}"].astype(np.float32) + weights[f"b{i}"])
    return inputs


def logits(weights: Mapping[str, np.ndarray], inputs: np.ndarray) -> np.ndarray:
    last = _depth(weights) - 1
    return last_hidden(weights, inputs) @ weights[f"w{last}"].astype("f4") + weights[f"b{last}"]


def _depth(weights: Mapping[str, np.ndarray]) -> int:
    return sum(f"w{i}" in weights for i in range(len(weights)))

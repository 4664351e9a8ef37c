"""The neighbourhood of a lncRNA in label propagation, as a small graph."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.atlas.load import Atlas
from core.dataset import LNCRNA
from core.lplnp.model import PROTEIN_VIEWS, Contribution
from core.queries import clip, partners, propagation
from core.queries.bounds import within
from core.queries.known import known_partners
from core.queries.propagation import Network, Settings

STEPS = 10
KNOWN, PROPAGATED, FROM_CLIP, ALIKE = "known", "propagated", "CLIP model", "neighbour"
_MOST_EXPANDED = 8


@dataclass(frozen=True)
class View:
    """Which part of the network to show."""

    lncrna: int
    expanded: tuple[int, ...] = ()
    threshold: float = 0
    """The least propagated score, as a share of the lncRNA's best."""
    steps: int | None = None
    """Iterations of propagation; None is the limit."""

    def __post_init__(self) -> None:
        within("The threshold", self.threshold, (0, 1))
        within("The number of expanded nodes", len(self.expanded), (0, _MOST_EXPANDED))
        if self.steps is not None:
            within("The step", self.steps, (0, STEPS), whole=True)


class Graph(NamedTuple):
    nodes: pd.DataFrame
    """`gene`, `name`, `role` (query, lncRNA or protein), `x`, `y`."""
    edges: pd.DataFrame
    """`source`, `target`, `kind`, `score`, `weight` (0 to 1 within its kind), `reason`."""


@dataclass
class _Builder:
    atlas: Atlas
    network: Network
    view: View
    edges: dict[tuple[int, int], tuple[str, float, float, str]] = field(default_factory=dict)

    def add(self, source: int, target: int, kind: str, score: float, weight: float, reason: str) -> None:
        if (target, source) not in self.edges:
            self.edges.setdefault((source, target), (kind, score, weight, reason))

    def add_known(self, gene: int, kind: str, most: int) -> set[int]:
        """Returns all that are known, drawn or not."""
        rows = known_partners(self.atlas, gene)
        rows = rows[rows.kind == kind]
        for row in rows.head(most).itertuples():
            self.add(gene, row.gene, KNOWN, np.nan, 1, f"Known ({row.support}): {row.evidence}")
        return set(rows.gene)

    def around_lncrna(self, lncrna: int, most: int) -> None:
        known = self.add_known(lncrna, "protein", most + 2)
        predicted = clip.proteins_of(self.atlas, lncrna)
        for row in partners.best(predicted[~predicted.gene.isin(known)], most - 1).itertuples():
            reason = (
                f"Predicted by the CLIP model, not by propagation, with probability {row.probability:.0%}. "
                f"{row.evidence}"
            )
            self.add(lncrna, row.gene, FROM_CLIP, row.probability, row.probability, reason)
        self._propagated(lncrna, known, most)

    def _propagated(self, lncrna: int, known: set[int], most: int) -> None:
        network = self.network
        row = network.row(lncrna)
        limit = (
            network.model.predict_row(row)
            * ~np.isin(network.proteins, list(known))
            * (network.model.pairs_[row] == 0)
        )
        scores = limit if self.view.steps is None else network.model.predict_row(row, steps=self.view.steps)
        least = max(1e-9, self.view.threshold * limit.max())
        best = [int(column) for column in np.argsort(-limit)[:most] if limit[column] >= least]
        for column, parts in zip(best, network.model.explain(row, best) if best else [], strict=True):
            protein = int(network.proteins[column])
            reason = f"Propagated score {limit[column]:.3f}. {propagation.reason(self.atlas, network, parts)}"
            self.add(
                lncrna, protein, PROPAGATED, scores[column], min(1, scores[column] / limit.max()), reason
            )
            for on_protein_side in (False, True):
                side = [part for part in parts if (part.view in PROTEIN_VIEWS) == on_protein_side]
                if side and (side[0] == parts[0] or not on_protein_side):
                    self._route(lncrna, protein, side[0], side[0].share / limit[column])

    def _route(self, lncrna: int, protein: int, part: Contribution, share: float) -> None:
        """The known pair from which a label spread, and the likeness along which it did."""
        neighbour, names = self.network.neighbour(part), self.atlas.labels
        alike, label = (lncrna, neighbour), (neighbour, protein)
        if part.view in PROTEIN_VIEWS:
            alike, label = label, alike
        reason = (
            f"Alike in the {part.view} view, which gives {share:.0%} of {names[lncrna]}'s score for "
            f"{names[protein]}"
        )
        self.add(*label, KNOWN, np.nan, 1, "Known: one of the pairs from which labels spread")
        self.add(*alike, ALIKE, part.share, share, reason)


def neighbourhood(atlas: Atlas, view: View, settings: Settings, own_pairs: np.ndarray | None = None) -> Graph:
    """About 25 nodes, and more around each expanded one. Nodes keep their places from step to step."""
    lncrnas = [gene for gene in (view.lncrna, *view.expanded) if atlas.classes[gene] == LNCRNA]
    fitted = (
        propagation.network_of(atlas, settings)
        if own_pairs is None
        else propagation.fit(atlas, settings, own_pairs)
    )
    builder = _Builder(atlas, propagation.including(atlas, fitted, lncrnas), view)
    for lncrna, protein in (
        [] if own_pairs is None else own_pairs[np.isin(own_pairs[:, 0], lncrnas)][:12].tolist()
    ):
        builder.add(lncrna, protein, KNOWN, np.nan, 1, "Known: one of the pairs that you added")
    builder.around_lncrna(view.lncrna, 6)
    for gene in view.expanded:
        if gene in lncrnas:
            builder.around_lncrna(gene, 3)
        else:
            builder.add_known(gene, "lncrna", 6)
    columns = ["source", "target", "kind", "score", "weight", "reason"]
    edges = pd.DataFrame([(*pair, *values) for pair, values in builder.edges.items()], columns=columns)
    nodes = pd.DataFrame(_layout(view.lncrna, list(builder.edges)), columns=["gene", "x", "y"])
    roles = np.select(
        [nodes.gene == view.lncrna, atlas.classes[nodes.gene] == LNCRNA], ["query", LNCRNA], "protein"
    )
    return Graph(nodes.assign(name=atlas.labels[nodes.gene], role=roles), edges[edges.weight > 1e-9])


def _layout(centre: int, edges: list[tuple[int, int]]) -> list[tuple[int, float, float]]:
    """Rings by distance from the centre. Each node gets a wedge, wide enough for all that hang from it."""
    children: dict[int, list[int]] = {centre: []}
    for ends in edges:
        for parent, child in (ends, ends[::-1]):
            if parent in children and child not in children:
                children[parent].append(child)
                children[child] = []

    def width(node: int) -> float:
        return max(1, 0.6 * sum(map(width, children[node])))

    places = []

    def place(node: int, radius: float, start: float, span: float) -> None:
        places.append((node, 1.35 * radius * np.sin(start + span / 2), radius * np.cos(start + span / 2)))
        total = sum(map(width, children[node]))
        for child in children[node]:
            share = span * width(child) / total
            # Outer nodes stand aside, or a line to the centre would hide behind their parent.
            place(child, radius + (0.55 if radius else 1), start + (span / 2 if radius else 0), share)
            start += share

    place(centre, 0, 0, 2 * np.pi)
    return places

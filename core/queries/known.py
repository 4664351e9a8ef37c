"""Partners that a source reports."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.dataset import NEGATIVE, SUPPORT
from core.queries.rows import counted, in_words

_COLUMNS = ["gene", "kind", "support", "weak", "sources", "papers", "method", "evidence"]
_REGULATION = ("lncRNA-mRNA", "mRNA-lncRNA", "mRNA-mRNA", "lncRNA-lncRNA")


def known_partners(atlas: Atlas, gene: int) -> pd.DataFrame:
    """A row per partner `gene` and `kind`, best supported first, with its `sources` and `papers`."""
    table = atlas.data.interactions
    involved = (table.regulator.to_numpy() == gene) | (table.target.to_numpy() == gene)
    reports = defaultdict(list)
    for row in table.take(np.flatnonzero(involved)).itertuples():
        if row.support != NEGATIVE:
            first, second = row.kind.lower().split("-")
            reports[(row.target, second) if row.regulator == gene else (row.regulator, first)].append(row)
    ranked = sorted(_summed_up(atlas, *partner, found) for partner, found in reports.items())
    return pd.DataFrame([row for _, row in ranked], columns=_COLUMNS).astype({"gene": int, "weak": bool})


def _summed_up(
    atlas: Atlas, partner: int, kind: str, reports: list[Any]
) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """One pair's place in the order, and its row."""
    screens, labelled_proteins, releases = _context(atlas)
    best = min(reports, key=lambda row: SUPPORT.index(row.support))
    sources = sorted({row.source for row in reports})
    papers = sorted({row.pmid for row in reports} - {0})
    experiments = max(row.experiments for row in reports)
    suspect = best.support == "curated" and best.kind == "protein-lncRNA" and best.target in screens
    weak = suspect or best.support not in SUPPORT[:2]

    evidence = [", ".join(f"{source} ({releases[source]})" for source in sources)]
    if best.kind in _REGULATION:
        evidence.append(f"{atlas.labels[best.regulator]} regulates {atlas.labels[best.target]}")
    if experiments:
        evidence.append(counted(experiments, "experiment"))
    if papers:
        evidence.append(f"PMID {in_words([str(paper) for paper in papers])}")
    if suspect:
        evidence.append("perhaps from a screen with a peptide of this locus, not with the RNA")

    order = (weak, SUPPORT.index(best.support), -len(reports), -experiments, partner not in labelled_proteins)
    row = (partner, kind, best.support, weak, sources, papers, ", ".join(sources), "; ".join(evidence))
    return (*order, atlas.labels[partner]), row


@per_atlas
def _context(atlas: Atlas) -> tuple[set[int], set[int], dict[str, str]]:
    """The suspected peptide screens, the proteins trusted as labels, and each source's release."""
    releases = {source["name"]: source["release"] for source in atlas.manifest["sources"]}
    if not atlas.has("propagation/labels"):
        return set(), set(), releases
    labels = atlas.arrays("propagation/labels")
    return set(labels["screens"].tolist()), set(labels["pairs"][:, 1].tolist()), releases

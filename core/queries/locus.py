"""Where a gene lies, and what lies beside it."""

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.dataset import MRNA, OTHER


@per_atlas
def _places(atlas: Atlas) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    genes = atlas.genes
    start, end = (genes[name].to_numpy(float, na_value=np.nan) for name in ("start", "end"))
    return pd.factorize(genes.chromosome)[0], start, end


def gap_between(atlas: Atlas, first: int, second: int) -> int | None:
    """Bases between two genes: 0 if they overlap, None if apart or not placed."""
    chromosome, start, end = _places(atlas)
    gap = np.maximum(start[first] - end[second], start[second] - end[first])
    return None if chromosome[first] != chromosome[second] or np.isnan(gap) else max(0, int(gap))


def gap_in_words(gap: int) -> str:
    return "overlapping" if gap == 0 else f"{gap:,} bp away" if gap < 1000 else f"{gap / 1000:,.0f} kb away"


def neighbours(atlas: Atlas, gene: int, n: int = 8) -> pd.DataFrame:
    """The `gene` itself and its `n` nearest, with `name`, `class`, `start`, `end` and `gap`."""
    chromosome, start, end = _places(atlas)
    gaps = np.maximum(np.maximum(start - end[gene], start[gene] - end), 0)
    gaps[gene] -= 1
    same = np.flatnonzero((chromosome == chromosome[gene]) & ~np.isnan(gaps) & (atlas.classes != OTHER))
    near = same[np.argsort(gaps[same], kind="stable")[: n + 1]]
    columns = {
        "gene": near,
        "name": atlas.labels[near],
        "class": atlas.classes[near],
        "start": start[near],
        "end": end[near],
    }
    return pd.DataFrame(columns | {"gap": gaps[near].clip(0).astype(int)})


def overlapping_coding_genes(atlas: Atlas, gene: int) -> list[int]:
    chromosome, start, end = _places(atlas)
    over = np.flatnonzero((chromosome == chromosome[gene]) & (start <= end[gene]) & (end >= start[gene]))
    return [int(other) for other in over if atlas.classes[other] == MRNA and other != gene]

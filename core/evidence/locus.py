"""Which coding genes lie near a gene."""

import numpy as np
import pandas as pd


def nearby(genes: pd.DataFrame, queries: np.ndarray, references: np.ndarray, k: int) -> pd.DataFrame:
    """For each query `gene` with a position, its `k` nearest other references.

    Each `neighbour` has a `gap` in bases, which is 0 where the two overlap.
    """
    placed = genes.dropna(subset=["start", "end"])
    candidates = dict(list(placed[placed.index.isin(references)].groupby("chromosome")))
    found = [pd.DataFrame({"gene": [], "neighbour": [], "gap": []}, dtype=np.int64)]
    for chromosome, own in placed[placed.index.isin(queries)].groupby("chromosome"):
        if (other := candidates.get(chromosome)) is None:
            continue
        (start, end), (other_start, other_end) = (
            rows[["start", "end"]].to_numpy(np.int64).T for rows in (own, other)
        )
        gaps = np.maximum(other_start - end[:, None], start[:, None] - other_end)
        nearest = np.argsort(gaps, axis=1)[:, : k + 1]
        rows = pd.DataFrame(
            {
                "gene": np.repeat(own.index, nearest.shape[1]),
                "neighbour": other.index.to_numpy()[nearest].ravel(),
                "gap": np.take_along_axis(gaps, nearest, axis=1).ravel().clip(0),
            }
        )
        found.append(rows[rows.gene != rows.neighbour].groupby("gene").head(k))
    return pd.concat(found, ignore_index=True)

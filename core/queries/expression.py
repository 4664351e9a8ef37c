"""Where a gene is expressed."""

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.evidence.bands import expression_band
from core.queries.rows import in_words, rows_of

_LEVELS = (
    "not detected in any tissue",
    "barely expressed (under 1 TPM everywhere)",
    "expressed at a low level (its peak is 1 to 3 TPM)",
    "moderately expressed (its peak is 3 to 20 TPM)",
    "highly expressed (its peak is over 20 TPM)",
)


def levels(atlas: Atlas, gene: int) -> pd.DataFrame:
    """`tissue`, `tpm` and `source`, highest first, from the fullest source that has the gene."""
    rows = rows_of(atlas.data.expression, "gene", gene)
    rows = rows_of(atlas.data.top_tissues, "gene", gene) if rows.empty else rows
    rows = rows if rows.empty else rows[rows.source == rows.source.mode()[0]]
    rows = rows.astype({"tissue": "str", "source": "str"}).sort_values("tpm", ascending=False)
    return rows.assign(tissue=rows.tissue.str.replace("_", " "))[["tissue", "tpm", "source"]]


def sentence(atlas: Atlas, gene: int) -> str:
    """How much and where, from the source that `levels` gives, if any. Empty where nothing detects it."""
    rows = levels(atlas, gene).head(3)
    rows = rows[rows.tpm > 0]
    if len(rows):
        band = expression_band(rows.tpm.to_numpy()[None])[0]
    elif atlas.has("expression/bands"):
        rows, band = rows_of(atlas.table("expression/top_tissues"), "gene", gene), bands(atlas)[gene]
    if rows.empty:
        return ""
    tissues = in_words([tissue.lower() for tissue in rows.tissue])
    return f"It is {_LEVELS[band]}, most of all in {tissues} ({rows.source.iloc[0]})."


def bands(atlas: Atlas) -> np.ndarray:
    """Each gene's expression band, from 0 (not detected) to 4."""
    return (
        atlas.table("expression/bands").band.to_numpy()
        if atlas.has("expression/bands")
        else np.zeros(len(atlas.genes), int)
    )


@per_atlas
def top_tissue_of_all(atlas: Atlas) -> pd.Series:
    """By gene number, for genes that reach 1 TPM."""
    if not atlas.has("expression/bands"):
        return pd.Series(dtype="str")
    first = atlas.table("expression/top_tissues").drop_duplicates("gene")
    return first[bands(atlas)[first.gene] >= 2].set_index("gene").tissue.astype("str")

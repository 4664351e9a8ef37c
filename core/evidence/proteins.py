"""The features that the protein-partner models learn from."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import principal_components, standardised
from core.dataset import MRNA, Dataset
from core.evidence.locus import nearby
from core.lplnp import features
from core.lplnp.cold_start import sequence_traits
from core.lplnp.model import COMPOSITION, CTD, EXPRESSION


def view_features(data: Dataset, lncrnas: np.ndarray, proteins: np.ndarray) -> dict[str, np.ndarray]:
    """LPLNP's three feature views. The raw values cannot be read back from them."""
    transcripts = data.sequences_of("transcript").reindex(lncrnas, fill_value="")
    ctd = features.ctd(data.sequences_of("protein").reindex(proteins, fill_value=""))
    levels = np.log1p(data.expression_matrix()[lncrnas])
    views = {
        # In percent, differences are large enough beside λ = 1 for the weights to differ.
        COMPOSITION: 100 * features.composition(transcripts),
        EXPRESSION: principal_components(levels, min(12, levels.shape[1] // 2)),
        CTD: principal_components(ctd, 32) / 10,
    }
    return {name: view for name, view in views.items() if view.any()}


class Traits(NamedTuple):
    values: np.ndarray
    """NaN where missing."""
    group: np.ndarray
    """What each column describes: one of `TRAIT_GROUPS`."""

    @property
    def emphasis(self) -> np.ndarray:
        """Gives each group about the same say, whatever its number of columns."""
        sizes = pd.Series(self.group).value_counts()[self.group].to_numpy()
        return np.minimum(1, 4 / np.sqrt(sizes))

    def compact(self) -> np.ndarray:
        """At most 16 columns for each group, with nothing missing."""
        filled = standardised(
            np.where(
                np.isnan(self.values), np.ma.masked_invalid(self.values).mean(axis=0).filled(0), self.values
            )
        )
        return np.hstack([principal_components(filled[:, self.group == g], 16) for g in TRAIT_GROUPS])

    def only(self, *groups: str) -> "Traits":
        kept = np.isin(self.group, groups)
        return Traits(self.values[:, kept], self.group[kept])


TRAIT_GROUPS = ("length", "sequence composition", "expression", "locus")
SEQUENCE_GROUPS = TRAIT_GROUPS[:2]


def traits(data: Dataset, lncrnas: np.ndarray) -> Traits:
    """All that is known of lncRNAs without a binding experiment."""
    sequence = sequence_traits(data.sequences_of("transcript").reindex(lncrnas, fill_value=""))
    sequence[sequence[:, 0] == 0] = np.nan
    levels = np.log(0.1 + data.expression_matrix())
    summary = [levels.sum(1) / max(1, levels.shape[1]), levels.max(1, initial=-3), (levels > -2).sum(1)]
    genes = data.genes.loc[lncrnas]
    host = nearby(data.genes, lncrnas, data.of_class(MRNA), 1).set_index("gene")
    host["level"] = summary[0][host.neighbour]
    host = host.reindex(lncrnas)
    span = (genes.end - genes.start).to_numpy(float, na_value=np.nan)
    locus = [
        np.log1p(span),
        np.isnan(span),
        np.log1p(host.gap),
        host.level,
        host.level * (host.gap == 0),
        np.log1p(genes.papers.to_numpy(float, na_value=0)),
    ]
    blocks = (
        sequence[:, :1],
        sequence[:, 1:],
        np.column_stack([levels, *summary])[lncrnas],
        np.column_stack(locus),
    )
    group = np.repeat(TRAIT_GROUPS, [block.shape[1] for block in blocks])
    return Traits(np.hstack(blocks, dtype=np.float32), group)

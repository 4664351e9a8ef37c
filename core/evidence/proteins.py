"""What the protein-partner models learn from."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import principal_components, standardised
from core.dataset import MRNA, Dataset
from core.evidence.locus import nearby
from core.lplnp import features
from core.lplnp.cold_start import sequence_traits
from core.lplnp.model import COMPOSITION, CTD, EXPRESSION
from core.ontology import Ontology

RNA_BINDING = "GO:0003723"
_SCREEN_SIZE, _SCREEN_BINDERS = 10, 0.3


class Pairs(NamedTuple):
    lncrnas: np.ndarray
    proteins: np.ndarray
    matrix: np.ndarray
    """Experiments behind each pair; at least 1 where it is known."""


def as_pairs(rows: pd.DataFrame) -> Pairs:
    lncrnas, row = np.unique(rows.target, return_inverse=True)
    proteins, column = np.unique(rows.regulator, return_inverse=True)
    matrix = np.zeros((len(lncrnas), len(proteins)), np.float32)
    np.maximum.at(matrix, (row, column), np.maximum(1, rows.experiments.to_numpy()))
    return Pairs(lncrnas, proteins, matrix)


def clip_pairs(data: Dataset) -> Pairs:
    rows = data.reported("protein-lncRNA")
    return as_pairs(rows[rows["clip"]])


def rna_binders(data: Dataset) -> np.ndarray:
    """The genes that GO calls RNA-binding."""
    ontology = Ontology(data.terms, data.term_parents)
    if RNA_BINDING not in ontology.ids:
        return np.empty(0, int)
    annotated = ontology.propagate(data.annotations, len(data.genes))
    return annotated[:, [ontology.ids.get_loc(RNA_BINDING)]].nonzero()[0]


def suspected_screens(data: Dataset, binders: np.ndarray) -> np.ndarray:
    """lncRNAs with many curated partners that seldom bind RNA, or far outnumber their papers.

    That is what a screen with a peptide encoded by the locus leaves in a protein database.
    """
    rows = data.reported("protein-lncRNA")
    rows = rows[rows.support == "curated"].drop_duplicates(["regulator", "target"])
    binds_rna = rows.regulator.isin(binders) | (len(binders) == 0)
    partners = binds_rna.groupby(rows.target).agg(["size", "mean"])
    partners = partners[partners["size"] >= _SCREEN_SIZE]
    unstudied = (partners["size"] > 3 * data.genes.papers[partners.index]).fillna(False)
    return partners.index[(partners["mean"] < _SCREEN_BINDERS) | unstudied].to_numpy()


def literature_pairs(data: Dataset, binders: np.ndarray, screens: np.ndarray) -> Pairs:
    """The labels to propagate: pairs not from CLIP, less the curated ones that are doubtful."""
    rows = data.reported("protein-lncRNA")
    doubtful = rows.target.isin(screens) | (~rows.regulator.isin(binders) & (len(binders) > 0))
    return as_pairs(rows[~rows["clip"] & ~(doubtful & (rows.support == "curated"))])


def view_features(
    data: Dataset, lncrnas: np.ndarray, proteins: np.ndarray
) -> dict[str, np.ndarray]:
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
                np.isnan(self.values),
                np.ma.masked_invalid(self.values).mean(axis=0).filled(0),
                self.values,
            )
        )
        return np.hstack(
            [principal_components(filled[:, self.group == g], 16) for g in TRAIT_GROUPS]
        )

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
    summary = [
        levels.sum(1) / max(1, levels.shape[1]),
        levels.max(1, initial=-3),
        (levels > -2).sum(1),
    ]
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

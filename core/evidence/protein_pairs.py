"""The lncRNA-protein pairs that serve as labels."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from core.dataset import Dataset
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

"""What the function models learn from."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from core.arrays import incidence, memberships
from core.dataset import LNCRNA, MRNA, Dataset
from core.evidence import protein_pairs
from core.evidence.bands import BANDS, expression_band
from core.evidence.locus import nearby
from core.mprnmf.scoring import Labels
from core.mprnmf.views import DISEASE, LOCUS, PROTEINS, Links, Profiles
from core.ontology import ASPECTS, Ontology

_GENERIC_DISEASE = 0.1


class Annotated(NamedTuple):
    genes: np.ndarray
    terms: np.ndarray
    """Rows of the `terms` table."""
    labels: Labels


def annotated_genes(data: Dataset, least_genes: int = 20) -> Annotated:
    """Coding genes with their terms: none inferred by a program, and none of very few genes."""
    ontology = Ontology(data.terms, data.term_parents)
    curated = data.annotations[~data.annotations.evidence.isin(["IEA", "ND"])]
    coding = data.of_class(MRNA)
    matrix = ontology.propagate(curated, len(data.genes))[coding]
    aspect = pd.Index(list(ASPECTS)).get_indexer(data.terms.aspect)
    terms = np.flatnonzero((matrix.sum(axis=0) >= least_genes) & (aspect >= 0))
    rows = np.flatnonzero(matrix[:, terms].sum(axis=1))
    below = ontology.ancestors[terms][:, terms].T.tocsr()
    labels = Labels(matrix[rows][:, terms].astype(np.float32), aspect[terms], below)
    return Annotated(coding[rows], terms, labels)


def profiles(data: Dataset) -> Profiles:
    """Every gene's evidence, of the kinds that lncRNAs have."""
    n, lncrnas = len(data.genes), data.of_class(LNCRNA)
    diseases = memberships(data.diseases.gene, data.diseases.disease, n)
    specific = diseases.sum(axis=0) <= _GENERIC_DISEASE * data.diseases.gene.nunique()
    binders = protein_pairs.rna_binders(data)
    bound = protein_pairs.literature_pairs(data, binders, protein_pairs.suspected_screens(data, binders))
    lncrna, protein = np.nonzero(bound.matrix)
    between = data.reported("protein-protein")
    touching = incidence(
        np.concatenate([bound.lncrnas[lncrna], between.regulator, between.target]),
        np.concatenate([bound.proteins[protein], between.target, between.regulator]),
        (n, n),
    )
    near = nearby(data.genes, np.append(lncrnas, data.of_class(MRNA)), data.of_class(MRNA), 8)
    sets = {
        DISEASE: diseases[:, np.flatnonzero(specific & (diseases[lncrnas].sum(axis=0) > 0))],
        PROTEINS: touching,
        LOCUS: sparse.csr_array((1 / (1 + near.gap / 5e4), (near.gene, near.neighbour)), (n, n)),
    }
    sets = {view: matrix.astype(np.float32) for view, matrix in sets.items()}
    return Profiles(np.arange(n), data.expression_matrix(), sets)


def enough_evidence(queries: Profiles, links: Links) -> np.ndarray:
    """Expressed at 1 TPM somewhere, or linked to annotated genes by more than its address."""
    linked = sum(np.diff(links[view].indptr) for view in (DISEASE, PROTEINS)) > 0
    return (expression_band(queries.tpm) >= BANDS.index("low")) | linked

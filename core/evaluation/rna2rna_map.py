"""Whether the map means something: its clusters, scored on genes whose labels were hidden."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import top_products, unit_rows
from core.clusters import cluster
from core.dataset import LNCRNA, MRNA, Dataset, tidy
from core.evaluation.names import (
    DEFAULT,
    HIDDEN_LABELS,
    SHUFFLED,
    TERM_RIGHT,
    TERM_RIGHT_THINNED,
    clusters_test,
)
from core.evaluation.report import Report
from core.evidence import libraries
from core.evidence.rnas import Graph
from core.mprnmf.thinning import thinned
from core.mprnmf.views import Profiles


class Masked(NamedTuple):
    data: Dataset
    unlabelled: np.ndarray
    """Genes of every class, without their GO terms, family, diseases and biotype."""
    disguised: np.ndarray
    """Coding genes turned into lncRNAs that have only their expression."""
    thinned: np.ndarray
    """More such genes, with their expression cut to lncRNA levels."""


def mask(data: Dataset, seed: int) -> Masked:
    rng = np.random.default_rng(seed)
    coding = rng.permutation(data.of_class(MRNA))
    disguised, faint = np.split(coding[: len(coding) // 14 * 2], 2)
    as_lncrnas = np.append(disguised, faint)
    others = np.setdiff1d(np.flatnonzero(data.genes.modelled), as_lncrnas)
    unlabelled = rng.permutation(others)[: len(others) // 7]
    hidden = np.append(unlabelled, as_lncrnas)
    genes = data.genes.copy()
    genes.loc[hidden, "biotype"] = ""
    genes.loc[as_lncrnas, "class"] = LNCRNA
    tables = {
        name: data.table(name)[~data.table(name).gene.isin(left_out)]
        for name, left_out in {
            "annotations": hidden,
            "families": hidden,
            "diseases": hidden,
            "sequences": as_lncrnas,
        }.items()
    }
    pairs = data.interactions
    tables["interactions"] = pairs[~pairs.regulator.isin(as_lncrnas) & ~pairs.target.isin(as_lncrnas)]
    tables["expression"] = _with_thinned_expression(data, faint, rng)
    return Masked(data.replace(genes=genes, **tables), unlabelled, disguised, faint)


def _with_thinned_expression(data: Dataset, genes: np.ndarray, rng: np.random.Generator) -> pd.DataFrame:
    levels = Profiles(np.arange(len(data.genes)), data.expression_matrix(), {})
    levels.tpm[genes] = thinned(levels.take(genes), levels.take(data.of_class(LNCRNA)), rng).tpm
    gene, tissue = np.nonzero(levels.tpm)
    rows = pd.DataFrame({"gene": gene, "tissue": tissue, "tpm": levels.tpm[gene, tissue], "source": ""})
    return tidy("expression", [rows])


def score_labels(
    report: Report, method: str, data: Dataset, masked: Masked, genes: np.ndarray, embedding: np.ndarray
) -> None:
    """K-means with as many clusters as there are labels, as in the paper."""
    from sklearn.metrics import adjusted_mutual_info_score, normalized_mutual_info_score

    families = data.families.assign(size=data.families.groupby("family").gene.transform("size"))
    commonest = families.sort_values("size", kind="stable").groupby("gene").family.last()
    for name, labels in (("family", commonest), ("biotype", data.genes.biotype.replace("", None))):
        known = labels.reindex(masked.unlabelled).dropna()
        known = known[known.map(known.value_counts()) >= 5]
        if known.nunique() > 1:
            found = cluster(unit_rows(embedding[np.searchsorted(genes, known.index)]), known.nunique())
            figures = {
                f"NMI, {name}": normalized_mutual_info_score(known, found),
                f"adjusted MI, {name}": adjusted_mutual_info_score(known, found),
            }
            report.add(HIDDEN_LABELS, method, figures)


def score_clusters(report: Report, data: Dataset, genes: np.ndarray, clusters: np.ndarray, k: int) -> None:
    classes = data.genes["class"].to_numpy()[genes]
    for method, labels in ((DEFAULT, clusters), (SHUFFLED, np.random.default_rng(0).permutation(clusters))):
        coding, of_lncrnas = np.bincount(labels, classes == MRNA), labels[classes == LNCRNA]
        figures = {"lncRNAs with 5 or more coding genes": np.mean(coding[of_lncrnas] >= 5)}
        for name in data.gene_sets.library.unique():
            enriched = _best_terms(data, libraries.library(data, name), genes, labels).index
            figures[f"clusters enriched, {name}"] = len(enriched) / len(coding)
            figures[f"lncRNAs in an enriched cluster, {name}"] = np.isin(of_lncrnas, enriched).mean()
        report.add(clusters_test(k), method, figures)


def score_inherited_terms(
    report: Report, masked: Masked, genes: np.ndarray, clusters: np.ndarray, k: int
) -> None:
    """How often a disguised gene is in its cluster's best pathway, which it had no part in choosing."""
    sets = libraries.library(masked.data, libraries.library_names(masked.data)[0])
    best = _best_terms(masked.data, sets, genes, clusters)
    expressed = masked.data.expression_matrix().max(axis=1, initial=0) >= 1
    for metric, disguised in ((TERM_RIGHT, masked.disguised), (TERM_RIGHT_THINNED, masked.thinned)):
        checked = sets.background(disguised[expressed[disguised]])
        term = best.reindex(clusters[np.searchsorted(genes, checked)]).to_numpy()
        has_term = ~np.isnan(term)
        if has_term.any():
            right = sets.members[term[has_term].astype(int)][:, checked[has_term]].toarray()
            report.add(clusters_test(k), DEFAULT, {metric: right.diagonal().mean()})
            report.add(clusters_test(k), SHUFFLED, {metric: right.mean()})


def _best_terms(data: Dataset, sets: libraries.Library, genes: np.ndarray, clusters: np.ndarray) -> pd.Series:
    found = libraries.cluster_terms(data, sets, genes, clusters)
    return found[found.log_adjusted < np.log(libraries.SIGNIFICANT)].groupby("list").set.first()


def score_sequence_bias(report: Report, data: Dataset, nodes: Graph, embedding: np.ndarray) -> None:
    """Do mRNAs sit beside others that, like them, have or lack a sequence?"""
    coding = np.flatnonzero(data.genes["class"].to_numpy()[nodes.genes] == MRNA)
    sequenced, points = (
        np.array([bool(nodes.sequences[node]) for node in coding]),
        unit_rows(embedding[coding]),
    )
    nearest = top_products(points, points, 10, exclude=np.arange(len(coding)))[0]
    test, metric = "mRNAs with and without a sequence", "neighbours of the same kind"
    report.add(test, DEFAULT, {metric: np.mean(sequenced[nearest] == sequenced[:, None])})
    report.add(test, "chance", {metric: 1 - 2 * sequenced.var()})

"""Clusters of the map, and what each is enriched in."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.cache import Recomputation
from core.clusters import cluster
from core.dataset import LNCRNA, MRNA
from core.evaluation.names import DEFAULT, SHUFFLED, TERM_RIGHT_THINNED, clusters_test
from core.evidence import libraries
from core.progress import Progress, silent
from core.queries import accuracy
from core.queries.bounds import one_of, within
from core.queries.clip import place_of
from core.queries.enrichment import library, library_names, with_p_values
from core.queries.similar import embedding, is_well_placed, placed_genes

K = (2, 3000)


@dataclass(frozen=True)
class Settings:
    k: int
    library: str

    def __post_init__(self) -> None:
        within("The number of clusters", self.k, K, whole=True)


class Clustering(NamedTuple):
    labels: np.ndarray
    """For each gene on the map, from 0. Users see them numbered from 1."""
    terms: pd.DataFrame


def stored_counts(atlas: Atlas) -> list[int]:
    return atlas.manifest["stages"]["clusters"]["parameters"]["k"]


def default_settings(atlas: Atlas) -> Settings:
    return Settings(stored_counts(atlas)[0], next(iter(library_names(atlas)), ""))


@Recomputation
def _k_means(atlas: Atlas, k: int, progress: Progress = silent) -> np.ndarray:
    return cluster(embedding(atlas), k, atlas.manifest["seed"])


@Recomputation
def recompute(atlas: Atlas, settings: Settings, progress: Progress = silent) -> Clustering:
    progress(0.1, f"finding {settings.k:,} clusters")
    labels = _k_means(atlas, settings.k)
    progress(0.7, "testing each cluster")
    sets = library(atlas, settings.library)
    return Clustering(labels, libraries.best_cluster_terms(atlas.data, sets, placed_genes(atlas), labels))


def is_ready(atlas: Atlas, settings: Settings) -> bool:
    one_of("The library", settings.library, library_names(atlas))
    return settings.k in stored_counts(atlas) or recompute.stored(atlas, settings) is not None


def clustering(atlas: Atlas, settings: Settings) -> Clustering:
    one_of("The library", settings.library, library_names(atlas))
    return _stored(atlas, settings) if settings.k in stored_counts(atlas) else recompute(atlas, settings)


@per_atlas
def _stored(atlas: Atlas, settings: Settings) -> Clustering:
    terms = atlas.table("clusters/terms")
    chosen = terms[(terms.k == settings.k) & (terms.library == settings.library)]
    return Clustering(atlas.arrays("clusters/labels")[str(settings.k)], chosen)


def overview(atlas: Atlas, settings: Settings) -> pd.DataFrame:
    """A row per `cluster`, with its best term, most significant first."""
    labels, terms = clustering(atlas, settings)
    classes = atlas.classes[placed_genes(atlas)]
    counts = {
        name: np.bincount(labels, classes == c).astype(int)
        for name, c in (("lncrnas", LNCRNA), ("coding", MRNA))
    }
    best = with_p_values(terms.drop_duplicates("cluster")).set_index("cluster")
    later = terms[terms.duplicated("cluster") & (terms.log_adjusted < np.log(0.05))]
    best["next_terms"] = (later.term.astype(object) + "; ").groupby(later.cluster).sum().str[:-2]
    table = (
        pd.DataFrame(counts | {"members": np.bincount(labels)})
        .join(best)
        .sort_values("log_adjusted", kind="stable")
    )
    columns = [
        "cluster",
        "term_id",
        "term",
        "overlap",
        "size",
        "adjusted_p",
        "log_adjusted",
        "lncrnas",
        "coding",
        "members",
        "next_terms",
    ]
    return table.assign(cluster=table.index + 1)[columns].reset_index(drop=True)


def members(atlas: Atlas, settings: Settings, number: int) -> np.ndarray:
    labels = clustering(atlas, settings).labels
    within("The cluster", number, (1, int(labels.max()) + 1), whole=True)
    return placed_genes(atlas)[labels == number - 1]


def cluster_of(atlas: Atlas, gene: int) -> tuple[int, str] | None:
    """A gene's default cluster, and a sentence on the term that it may inherit."""
    if (node := place_of(placed_genes(atlas), gene)) is None or not atlas.has("clusters/terms"):
        return None
    settings = default_settings(atlas)
    labels, terms = clustering(atlas, settings)
    number = int(labels[node])
    best = terms[(terms.cluster == number) & (terms.log_adjusted < np.log(libraries.SIGNIFICANT))]
    if not is_well_placed(atlas, gene):
        return (number + 1, "It is placed on little evidence, so it inherits no term from its cluster.")
    if best.empty:
        return number + 1, "Its cluster is not enriched in any pathway."
    return (number + 1, f"Its cluster is enriched in “{best.term.iloc[0]}”. {trust(atlas, settings.k)}")


def trust(atlas: Atlas, k: int) -> str:
    """How often a cluster's term is right, at the measured k nearest to this one."""
    measured = min(stored_counts(atlas), key=lambda count: abs(count - k))
    right, chance = (
        accuracy.figure(atlas, clusters_test(measured), method, TERM_RIGHT_THINNED)
        for method in (DEFAULT, SHUFFLED)
    )
    if right is None:
        return "Such a term is a hint; this atlas could not measure how often it is right."
    return (
        f"Such a term is a hint: with {measured:,} clusters, it was right for {right:.0%} of coding genes "
        "disguised as lncRNAs "
        f"(by chance, {chance:.1%})."
    )

"""The default clusters with their best terms, and names for the map's islands."""

import pandas as pd

from core.arrays import unit_rows
from core.atlas.stage import Inputs, Outputs, Stage
from core.clusters import cluster
from core.evaluation.report import Report
from core.evaluation.rna2rna_map import score_clusters
from core.evidence import libraries

_ISLANDS = 60


def run(inputs: Inputs) -> Outputs:
    data, vectors = inputs.data, inputs.earlier("embedding/vectors")
    genes, embedding = vectors["genes"], unit_rows(vectors["directions"])
    sets = {name: libraries.library(data, name) for name in libraries.library_names(data)}
    labels, terms, report = {}, [], Report()
    for done, k in enumerate(inputs.parameters["k"]):
        inputs.progress(done / len(inputs.parameters["k"]), f"{k} clusters")
        labels[str(k)] = found = cluster(embedding, k, inputs.seed)
        score_clusters(report, data, genes, found, k)
        for name, library in sets.items():
            terms.append(libraries.best_cluster_terms(data, library, genes, found).assign(k=k, library=name))
    labels["islands"] = cluster(embedding, _ISLANDS, inputs.seed)
    files = {"labels": labels, **report.tables()}
    if sets:
        files["terms"] = pd.concat(terms)
        files["island_terms"] = libraries.best_cluster_terms(
            data, next(iter(sets.values())), genes, labels["islands"]
        )
    return Outputs(files)


STAGE = Stage(
    "clusters",
    run,
    tables=("genes", "terms", "term_parents", "annotations", "gene_sets"),
    after=("embedding",),
    parameters={"k": [500, 2000]},
)

"""The two encoders, and the enrichment of many clusters against gseapy."""

import gseapy
import numpy as np

from benchmarks.measure import header, row, seconds, timed
from core.atlas.load import open_atlas
from core.atlas.tables import bundled_dataset
from core.evaluation.metrics import average_precision
from core.evidence import libraries, rnas
from core.rna2rna.distance import pair_distances
from core.rna2rna.training import Rna2rna

_TRAINING_SECONDS = 45


def encoders(sources):
    nodes, rng = rnas.graph(bundled_dataset(sources)), np.random.default_rng(0)
    tested, shown = np.split(rng.permutation(nodes.directed), [300])
    pairs = np.vstack([tested, np.column_stack([tested[:, 0], rng.permutation(tested[:, 1])])])
    used, ends = np.unique(pairs, return_inverse=True)
    header("Encoder", "Batch", f"Steps in {_TRAINING_SECONDS} s", "An epoch", "Held-out edges, AUPR")
    for encoder, batch in (("convolution-lstm", 64), ("kmer", 64), ("kmer", 1024)):
        model = Rna2rna(
            encoder=encoder, batch_size=batch, steps=10**6, patience=10**6, max_seconds=_TRAINING_SECONDS
        )
        model.fit(nodes.sequences, shown, nodes.affinity)
        area = average_precision(
            np.arange(len(pairs)) < len(tested), -pair_distances(model.embed(used), *ends.T)
        )
        row(
            encoder,
            batch,
            f"{model.steps_:,}",
            seconds(_TRAINING_SECONDS / model.steps_ * len(nodes.genes) / batch),
            f"{area:.3f}",
        )


def enrichment():
    atlas = open_atlas()
    genes, clusters = (atlas.arrays("embedding/vectors")["genes"], atlas.arrays("clusters/labels")["2000"])
    header("2,000 clusters", "lnclens", "gseapy, offline", "Ratio", "Largest difference in log p")
    kegg = libraries.library(atlas.data, "kegg")
    ours, found = timed(lambda: libraries.cluster_terms(atlas.data, kegg, genes, clusters))
    background = kegg.background(atlas.data.of_class("mRNA"))
    members = kegg.members[:, background]
    sets = {str(n): list(atlas.ids[background[members[[n]].indices]]) for n in found.set.unique()}
    lists = {
        c: list(atlas.ids[np.intersect1d(genes[clusters == c], background)]) for c in found.list.unique()
    }
    universe = list(atlas.ids[background])
    theirs, results = timed(
        lambda: {
            c: gseapy.enrich(names, sets, background=universe, no_plot=True).results
            for c, names in lists.items()
        }
    )
    expected = {
        (c, int(term)): p
        for c, table in results.items()
        for term, p in zip(table.Term, table["P-value"], strict=True)
    }
    gap = max(abs(r.log_p - np.log(expected[r.list, r.set])) for r in found.itertuples())
    row("KEGG", seconds(ours), seconds(theirs), f"{theirs / ours:,.0f}", f"{gap:.0e}")


def run(sources):
    encoders(sources)
    enrichment()

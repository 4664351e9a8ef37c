"""Every test of rna2rna: the map, RNA partners of unseen lncRNAs, prospective tests, and new sequences."""

from pathlib import Path

import numpy as np
import pandas as pd

from core import sketch
from core.arrays import top_columns, top_products, unit_rows
from core.clusters import cluster
from core.dataset import LNCRNA, Dataset
from core.evaluation import rna2rna_lncrnas as unseen
from core.evaluation import rna2rna_map as on_map
from core.evaluation import rna2rna_prospective as prospective
from core.evaluation.names import DEFAULT
from core.evaluation.report import Report
from core.evaluation.rivals import all_rivals
from core.evaluation.splits import folds
from core.evidence import rnas
from core.evidence.mirna_targets import SitePairs, without_rna_partners
from core.evidence.mrna_targets import MrnaEvidence
from core.progress import Progress, silent
from core.rna2rna import kmer_encoder
from core.rna2rna.distance import directed_distances
from core.rna2rna.encoders import KmerEncoder
from core.rna2rna.training import Rna2rna

_NEW = "Atlas lncRNAs given as new sequences"


def evaluate(data: Dataset, sources: Path, seeds: int = 1, progress: Progress = silent) -> Report:
    report = Report()
    for seed in range(seeds):

        def for_partners(nodes: rnas.Graph, seed: int = seed) -> np.ndarray:
            return _train(nodes, seed, steps=600).embedding_

        progress(seed / seeds, "partners of unseen lncRNAs")
        _unseen_lncrnas(report, data, for_partners, seed)
        progress((seed + 0.2) / seeds, "prospective tests")
        for split in (prospective.mirtarbase(data), prospective.starbase(data, sources)):
            prospective.score(report, split, for_partners, seed)
        progress((seed + 0.5) / seeds, "the map")
        _hidden_labels(report, data, seed)
        _whole_map(report, data, seed)
    return report


def _train(nodes: rnas.Graph, seed: int, steps: int = 1200) -> Rna2rna:
    return Rna2rna(steps=steps, random_state=seed).fit(nodes.sequences, nodes.directed, nodes.affinity)


def _unseen_lncrnas(report: Report, data: Dataset, embed: prospective.Embed, seed: int) -> None:
    nodes, sites = rnas.graph(without_rna_partners(data)), SitePairs(data)
    embedding = nodes.by_gene(embed(nodes), len(data.genes))
    distances = directed_distances(embedding[sites.mirnas], embedding[sites.lncrnas])
    probabilities = unseen.mirnas_out_of_fold(report, sites, distances, seed)
    unseen.score_unseen_families(report, sites, distances, seed)
    columns, chances = top_columns(probabilities, 40)
    mirnas = pd.DataFrame(
        {
            "gene": sites.lncrnas.repeat(columns.shape[1]),
            "partner": sites.mirnas[columns.ravel()],
            "probability": chances.ravel(),
        }
    )
    evidence, fold_of = MrnaEvidence(data, mirnas, embedding), folds(len(data.genes), seed)
    unseen.score_mrnas(report, evidence, fold_of, unseen.mrna_rankers(evidence, fold_of, seed))


def _hidden_labels(report: Report, data: Dataset, seed: int) -> None:
    masked = on_map.mask(data, seed)
    nodes = rnas.graph(masked.data)
    embeddings = {
        DEFAULT: _train(nodes, seed).embedding_,
        "without affinity edges": _train(nodes._replace(affinity=nodes.affinity[:0]), seed).embedding_,
        **all_rivals(len(nodes.genes), nodes.directed, seed),
    }
    centred = {method: embedding - embedding.mean(axis=0) for method, embedding in embeddings.items()}
    for method, embedding in centred.items():
        on_map.score_labels(report, method, data, masked, nodes.genes, embedding)
    for k in (500, 2000):
        on_map.score_inherited_terms(
            report, masked, nodes.genes, cluster(unit_rows(centred[DEFAULT]), k, seed), k
        )


def _whole_map(report: Report, data: Dataset, seed: int) -> None:
    nodes = rnas.graph(data)
    model = _train(nodes, seed)
    centre = model.embedding_.mean(axis=0)
    embedding = unit_rows(model.embedding_ - centre)
    on_map.score_sequence_bias(report, data, nodes, embedding)
    for k in (500, 2000):
        on_map.score_clusters(report, data, nodes.genes, cluster(embedding, k, seed), k)

    sequences = data.sequences_of("transcript").reindex(data.of_class(LNCRNA)).dropna()
    rng, prints = np.random.default_rng(seed), sketch.fingerprints(sequences)
    chosen = rng.permutation(len(sequences))[:1000]
    for name, share in (("whole", 1), ("four fifths", 0.8)):
        found = []
        for place, sequence in zip(chosen, sequences.iloc[chosen], strict=True):
            start = rng.integers(1 + int((1 - share) * len(sequence)))
            found.append(
                place in sketch.recognise(sequence[start : start + int(share * len(sequence))], prints)[0][:3]
            )
        report.add(_NEW, DEFAULT, {f"recognised, {name}": np.mean(found)})
    assert isinstance(model.encoder_, KmerEncoder)
    encoded = unit_rows(kmer_encoder.encode(model.encoder_.weights(), sequences.iloc[chosen]) - centre)
    nearest = top_products(encoded, embedding[np.searchsorted(nodes.genes, sequences.index)], 10)[0]
    report.add(
        _NEW,
        DEFAULT,
        {"among the ten nearest to its own place": (nearest == chosen[:, None]).any(axis=1).mean()},
    )

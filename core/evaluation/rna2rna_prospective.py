"""Prospective tests: train on the miRNA targets known at one date, and find those reported later."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import incidence
from core.dataset import LNCRNA, MIRNA, Dataset, tidy
from core.evaluation.metrics import average_precision
from core.evaluation.names import DEFAULT, DISTANCE, SEED_RULE
from core.evaluation.report import Report
from core.evaluation.rivals import all_rivals
from core.evidence import rnas
from core.evidence.mirna_targets import expression_features
from core.rna2rna.distance import pair_distances
from core.rna2rna.mirna_ranker import (
    MirnaRanker,
    mirna_features,
    pair_features,
    site_features,
    target_features,
)
from core.rna2rna.sites import SITE_TYPES, find_sites, seed_of

Embed = Callable[[rnas.Graph], np.ndarray]
_ENDS = ["regulator", "target"]
_CUT_OFF = 25_000_000


class Split(NamedTuple):
    earlier: Dataset
    kind: str
    """The kind of pair to predict."""
    tests: dict[str, pd.DataFrame]
    ever: pd.DataFrame
    """Every pair reported at any date. None of these is drawn as a test's negative."""


def mirtarbase(data: Dataset) -> Split:
    rows = data.reported("miRNA-mRNA").query("source == 'miRTarBase'")
    later = rows[rows.groupby(_ENDS).pmid.transform("min") > _CUT_OFF]
    # LncTarD and ENCORI are later than the cut-off too, and would leak.
    kept = data.interactions.query("source == 'BioGRID' or (source == 'miRTarBase' and pmid <= @_CUT_OFF)")
    name = "miRTarBase after PMID 25,000,000"
    tests = {name: later, f"{name}, strong pairs": later[later.support == "validated"]}
    return Split(data.replace(interactions=kept), "miRNA-mRNA", tests, rows)


def starbase(data: Dataset, sources: Path) -> Split:
    old = pd.read_csv(sources / "networks" / "starbase_v2_mirna_lncrna.tsv.gz", sep="\t")
    ids = pd.read_csv(sources / "networks" / "starbase_v2_gene_ids_grch37.tsv.gz", sep="\t")
    gene_ids = old.geneName.map(ids.drop_duplicates("symbol", keep=False).set_index("symbol").ensgene)
    numbers = pd.Index(data.genes.gene_id)
    old = pd.DataFrame(
        {"regulator": numbers.get_indexer(old.mirAccession), "target": numbers.get_indexer(gene_ids)}
    )
    old = old[old.regulator.isin(data.of_class(MIRNA)) & old.target.isin(data.of_class(LNCRNA))]
    old = old.assign(
        kind="miRNA-lncRNA", support="predicted site", clip=True, experiments=0, pmid=0, source="starBase"
    )
    rows = data.reported("miRNA-lncRNA").query("clip")
    new = rows[rows.regulator.isin(old.regulator) & ~np.isin(_keys(rows), _keys(old))]
    others = data.interactions[~data.interactions.kind.isin(["miRNA-lncRNA", "lncRNA-miRNA"])]
    seen = new.target.isin(old.target)
    tests = {
        "starBase v2 to ENCORI, seen lncRNAs": new[seen],
        "starBase v2 to ENCORI, unseen lncRNAs": new[~seen],
    }
    earlier = data.replace(interactions=tidy("interactions", [others, old]))
    return Split(earlier, "miRNA-lncRNA", tests, pd.concat([rows[_ENDS], old[_ENDS]]))


def _keys(pairs: pd.DataFrame) -> np.ndarray:
    return pairs.regulator.to_numpy(np.int64) << 32 | pairs.target.to_numpy(np.int64)


def with_negatives(
    positives: pd.DataFrame, reported: pd.DataFrame, rng: np.random.Generator, ratio: int = 1
) -> pd.DataFrame:
    """Adds unreported pairs of the positives' nodes, each node drawn in proportion to √degree among them."""
    positives = positives[_ENDS].drop_duplicates()
    degrees = {end: np.sqrt(positives[end].value_counts()) for end in _ENDS}
    drawn = pd.DataFrame(
        {end: rng.choice(d.index, 3 * ratio * len(positives), p=d / d.sum()) for end, d in degrees.items()}
    ).drop_duplicates()
    negatives = drawn[~np.isin(_keys(drawn), _keys(reported))].head(ratio * len(positives))
    return pd.concat([positives.assign(label=True), negatives.assign(label=False)], ignore_index=True)


def score(report: Report, split: Split, embed: Embed, seed: int) -> None:
    """The ranker learns by finding a fifth of the earlier pairs again, which the embedding is not shown."""
    rng, data = np.random.default_rng(seed), split.earlier
    known = data.reported(split.kind).sort_values("pmid").drop_duplicates(_ENDS)
    # The latest fifth where pairs are dated, since that is most like what is to be predicted.
    practice = known.take(np.lexsort((rng.random(len(known)), -known.pmid))[: len(known) // 5])
    unshown = np.isin(_keys(data.interactions), _keys(practice))
    shown = data.replace(interactions=data.interactions[~unshown])
    nodes = rnas.graph(shown)
    embedding = embed(nodes)
    everything = rnas.directed_edges(data, nodes.genes)
    rivals = all_rivals(len(nodes.genes), everything, seed)

    def features(pairs: pd.DataFrame, source: Dataset) -> pd.DataFrame:
        ends = np.searchsorted(nodes.genes, pairs[_ENDS].to_numpy()).T
        return _features(source, split.kind, pairs).assign(distance=pair_distances(embedding, *ends))

    lessons = with_negatives(practice, known, rng, ratio=4)
    taught = features(lessons, shown)
    if not known.pmid.any():
        # A pair hidden at random has its seed family's pairs beside it, which a later one need not.
        taught = taught.drop(columns=["family_share", "alike_share"])
    for name, positives in split.tests.items():
        pairs = with_negatives(positives, split.ever, rng)
        x = features(pairs, data)
        # For targets with no known pair, the ranker learns without what needs one.
        usable = taught.columns.intersection(x.columns[x.nunique() > 1])
        ranker = MirnaRanker(random_state=seed).fit(
            taught[usable], lessons.label.to_numpy(), lessons.target.to_numpy()
        )
        regulator, target = np.searchsorted(nodes.genes, pairs[_ENDS].to_numpy()).T
        rankings = {
            DEFAULT: ranker.predict(x),
            "degree x degree": (1 + x.mirna_degree) * (1 + x.target_degree),
            SEED_RULE: x[list(SITE_TYPES)].fillna(0) @ np.array([0.1, 0.5, 1, 1.5]),
            DISTANCE: -x.distance,
            **{rival: np.vecdot(y[regulator, :64], y[target, 64:]) for rival, y in rivals.items()},
        }
        for method, scores in rankings.items():
            report.add(name, method, {"AUPR": average_precision(pairs.label.to_numpy(), np.asarray(scores))})


def _features(data: Dataset, kind: str, pairs: pd.DataFrame) -> pd.DataFrame:
    mirnas, (targets, transcript) = (data.of_class(MIRNA), np.unique(pairs.target, return_inverse=True))
    wanted = pd.DataFrame({"transcript": transcript, "mirna": np.searchsorted(mirnas, pairs.regulator)})
    # Most sites of an mRNA lie in its 3'UTR, so of the two sequences the UTR is preferred if it is no stub.
    utrs, whole = data.sequences_of("utr3"), data.sequences_of("transcript")
    sequences = utrs[utrs.str.len() > 300].combine_first(whole).combine_first(utrs)
    transcripts, mirna_sequences = (
        sequences.reindex(targets, fill_value="").tolist(),
        whole[mirnas].tolist(),
    )
    lengths = np.array([len(sequence) for sequence in transcripts])
    sites = find_sites(transcripts, mirna_sequences).merge(wanted)
    wanted = wanted.merge(site_features(sites, lengths), how="left", on=["transcript", "mirna"])
    wanted.loc[lengths[transcript] > 0, list(SITE_TYPES)] = wanted[list(SITE_TYPES)].fillna(0)

    rows = data.reported(kind)
    known = incidence(rows.regulator, rows.target, (len(data.genes),) * 2)[mirnas].astype(np.float32)
    degree, of_targets = known.sum(axis=1), known[:, targets]
    seeds = pd.factorize(pd.Series([seed_of(mirna) for mirna in mirna_sequences]))[0]
    kin = np.equal.outer(seeds, seeds) * (degree > 0) & ~np.eye(len(seeds), dtype=bool)
    alike = (
        (known @ known.T).toarray() / np.sqrt(np.outer(degree, degree) + 1) * ~np.eye(len(seeds), dtype=bool)
    )
    at = wanted.mirna, wanted.transcript
    wanted = wanted.assign(
        mirna_degree=degree[wanted.mirna],
        target_degree=of_targets.sum(axis=0)[transcript],
        family_share=((kin @ of_targets) / np.maximum(1, kin.sum(axis=1))[:, None])[at],
        alike_share=((alike**2 @ of_targets) / (1e-6 + (alike**2).sum(axis=1))[:, None])[at],
    )
    traits = target_features(transcripts).join(expression_features(data, targets))
    return pair_features(wanted, mirna_features(mirna_sequences, degree / degree.sum()), traits)

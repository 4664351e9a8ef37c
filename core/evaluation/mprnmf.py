"""How well functions are predicted for held-out coding genes that stand in for lncRNAs."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from core.arrays import incidence, memberships, normalised
from core.dataset import LNCRNA, Dataset
from core.evaluation import metrics
from core.evaluation import mprnmf_baselines as baselines
from core.evaluation.mprnmf_settings import choose_settings
from core.evaluation.names import BY_BAND, DEFAULT, FREQUENCY, HELD_OUT, PARALOGUES, THINNED
from core.evaluation.report import Report
from core.evidence import functions as evidence
from core.evidence.bands import BANDS, expression_band
from core.genes import Names, name_table
from core.mprnmf import shortlist, thinning
from core.mprnmf.ensemble import FunctionPredictor
from core.mprnmf.factorisation import MPrNMF
from core.mprnmf.scoring import SPECIFIC
from core.mprnmf.views import COEXPRESSION, PAPER_VIEWS, PROTEINS, VIEWS, Links, Profiles
from core.progress import Progress, silent


def evaluate(data: Dataset, sources: Path, seeds: int = 3, progress: Progress = silent) -> Report:
    report, protocol = Report(), Protocol(data)
    for seed in range(seeds):
        progress(seed / seeds, f"seed {seed + 1} of {seeds}")
        trial = protocol.trial(protocol.random_fifth(seed), seed)
        trial.score(report, HELD_OUT, in_depth=True)
        trial.score_lists(report)
        trial.score_mflda(report, data, sources / "benchmarks" / "mflda" / "lncrna_go.tsv.gz")
        choose_settings(report, trial.genes, trial.terms, seed)
        protocol.trial(protocol.family_fifth(seed), seed).score(report, PARALOGUES)
    return report


class Protocol:
    """Biological process; no IEA or ND; terms with 20 genes or more."""

    def __init__(self, data: Dataset, least_genes: int = 20, steps: int = 1500) -> None:
        self.steps = steps
        self.annotated = evidence.annotated_genes(data, least_genes)
        self.profiles = evidence.profiles(data)
        self.lncrnas = self.profiles.take(data.of_class(LNCRNA))
        self.families = memberships(data.families.gene, data.families.family, len(data.genes))
        labels = self.annotated.labels
        self.columns = np.flatnonzero(labels.aspect == 0)
        self.eligible = np.flatnonzero(labels.annotated[:, 0])
        self.specific = labels.sizes[self.columns] <= SPECIFIC

    def random_fifth(self, seed: int) -> np.ndarray:
        return np.random.default_rng(seed).permutation(self.eligible)[: len(self.eligible) // 5]

    def family_fifth(self, seed: int) -> np.ndarray:
        """Whole groups of genes, so that no held-out gene shares a domain with a training gene."""
        members = self.families[self.annotated.genes]
        n_groups, group = connected_components(members @ members.T, directed=False)
        sizes = np.bincount(group[self.eligible], minlength=n_groups)
        order = np.random.default_rng(seed).permutation(np.flatnonzero(sizes < sizes.sum() / 10))
        chosen = order[np.cumsum(sizes[order]) <= sizes.sum() / 5]
        return np.flatnonzero(np.isin(group, chosen))

    def trial(self, hidden: np.ndarray, seed: int) -> "Trial":
        return Trial(self, hidden, seed)


class Trial:
    """The models, trained without any annotation of the `hidden` genes."""

    def __init__(self, protocol: Protocol, hidden: np.ndarray, seed: int) -> None:
        self.protocol, self.seed = protocol, seed
        genes, _, labels = protocol.annotated
        train, test = (np.setdiff1d(np.arange(len(genes)), hidden), np.intersect1d(hidden, protocol.eligible))
        self.held_out = protocol.profiles.take(genes[test])
        self.truth = labels.matrix[test][:, protocol.columns].toarray() > 0
        self.predictor = FunctionPredictor(steps=protocol.steps, random_state=seed).fit(
            protocol.profiles.take(genes[train]), labels.take(train), protocol.lncrnas, protocol.families
        )
        self.with_process = np.flatnonzero(labels.annotated[train, 0])
        self.genes = self.predictor.genes_.take(self.with_process)
        self.terms = labels.matrix[train[self.with_process]][:, protocol.columns]

    def score(self, report: Report, test: str, *, in_depth: bool = False) -> None:
        rng, lncrnas = np.random.default_rng(self.seed), self.protocol.lncrnas
        for thin, prepare in ((False, thinning.without_protein_advantage), (True, thinning.thinned)):
            name, queries = test + THINNED * thin, prepare(self.held_out, lncrnas, rng)
            links = self.predictor.link(queries, thin=thin)
            predicted = {DEFAULT: self._default(queries, links, thin)}
            predicted |= self._rivals(queries, links)
            for method, scores in predicted.items():
                report.add(name, method, self._figures(self.truth, scores))
                report.add_ranking(name, method, self.truth, scores)
            if in_depth and thin:
                self._score_calibration(report, name, queries, predicted)
                self._score_bound_proteins(report, rng)
            elif in_depth:
                self._ablate(report, name, queries, links)

    def score_lists(self, report: Report) -> None:
        """How alike the default top tens of real lncRNAs are."""
        lncrnas, labels = self.protocol.lncrnas, self.predictor.labels_
        queries = lncrnas.take(np.random.default_rng(self.seed).permutation(len(lncrnas.genes))[:500])
        links = self.predictor.link(queries, thin=True)
        rows = self._default(queries, links, True)[evidence.enough_evidence(queries, links)]
        columns = self.protocol.columns
        ranked = (columns[shortlist.default_order(labels, columns, row)] for row in rows)
        lists = [set(shortlist.fold(labels, terms, 10)) for terms in ranked]
        report.add("lncRNAs", DEFAULT, {"top-ten Jaccard": metrics.mean_overlap(lists, self.seed)})

    def score_mflda(self, report: Report, data: Dataset, path: Path) -> None:
        rows = pd.read_csv(path, sep="\t")
        gene = Names(data.genes, name_table(data.genes, data.aliases)).match(rows.lncrna, LNCRNA)
        go_ids = data.terms.go_id[self.protocol.annotated.terms[self.protocol.columns]]
        term = pd.Index(go_ids).get_indexer(rows.go)
        kept = (gene >= 0) & (term >= 0)
        lncrnas, row = np.unique(gene[kept], return_inverse=True)
        truth = incidence(row, term[kept], (len(lncrnas), len(go_ids))).toarray()
        queries = self.protocol.profiles.take(lncrnas)
        links = self.predictor.link(queries, thin=True)
        predicted = {DEFAULT: self._default(queries, links, True)} | self._rivals(queries, links)
        for method, scores in predicted.items():
            report.add("MFLDA's lncRNAs (doubtful labels)", method, paper_figures(truth, scores))

    def _default(self, queries: Profiles, links: Links, thin: bool) -> np.ndarray:
        scorer = self.predictor.scorer(queries, links, thin=thin)
        return scorer.probabilities(np.arange(len(queries.genes)), self.protocol.columns)

    def _mprnmf(self, links: Links, views: tuple[str, ...]) -> np.ndarray:
        weights = [normalised(links[view][:, self.with_process]) for view in views]
        return MPrNMF(random_state=self.seed).fit(self.terms, weights).predict()

    def _rivals(self, queries: Profiles, links: Links) -> dict[str, np.ndarray]:
        coexpressed = normalised(links[COEXPRESSION][:, self.with_process])
        return {
            "MPrNMF": self._mprnmf(links, PAPER_VIEWS),
            FREQUENCY: np.tile(self.terms.mean(axis=0), (len(queries.genes), 1)),
            "lncHUB2's rule": baselines.mean_correlation(queries, self.genes, self.terms),
            "LncRNA2Function's rule": baselines.coexpression_enrichment(coexpressed, self.terms),
            "lnc-GFP's rule": baselines.two_coloured_propagation(coexpressed, self.genes, self.terms),
        }

    def _figures(self, truth: np.ndarray, scores: np.ndarray) -> dict[str, float]:
        has, ranked = truth[:, self.protocol.specific], scores[:, self.protocol.specific]
        return paper_figures(truth, scores) | {
            "per-term AUROC, specific": metrics.mean_auroc(has.T, ranked.T),
            "precision@10, specific": metrics.precision_at(has, ranked),
        }

    def _ablate(self, report: Report, test: str, queries: Profiles, links: Links) -> None:
        for view in PAPER_VIEWS:
            figures = self._figures(self.truth, self._mprnmf(links, (view,)))
            report.add(f"{test}, one view at a time", f"MPrNMF, {view} alone", figures)
        for view in VIEWS[1:]:
            figures = self._figures(self.truth, self._default(queries, _without(links, view), False))
            report.add(f"{test}, one view at a time", f"default without {view}", figures)

    def _score_bound_proteins(self, report: Report, rng: np.random.Generator) -> None:
        """Few lncRNAs have this view, so it is scored on genes thinned to look like those few."""
        queries = thinning.thinned(self.held_out, thinning.well_studied(self.protocol.lncrnas), rng)
        links = self.predictor.link(queries, thin=True)
        for method, used in ((DEFAULT, links), (f"default without {PROTEINS}", _without(links, PROTEINS))):
            figures = self._figures(self.truth, self._default(queries, used, True))
            report.add(f"{HELD_OUT}, thinned to well-studied lncRNAs", method, figures)

    def _score_calibration(
        self, report: Report, test: str, queries: Profiles, predicted: dict[str, np.ndarray]
    ) -> None:
        probabilities, labels, columns = (predicted[DEFAULT], self.predictor.labels_, self.protocol.columns)
        shown = np.zeros_like(self.truth)
        for row, values in enumerate(probabilities):
            shown[row, shortlist.default_order(labels, columns, values)[:10]] = True
        figures = {
            "ECE": metrics.calibration_error(self.truth, probabilities),
            "ECE, top ten": metrics.calibration_error(self.truth[shown], probabilities[shown]),
        }
        report.add(test, DEFAULT, figures)
        report.add_calibration(test, DEFAULT, self.truth, probabilities)
        bands = expression_band(queries.tpm)
        for band in np.flatnonzero(np.bincount(bands) >= 30):
            for method in (DEFAULT, FREQUENCY):
                figures = self._figures(self.truth[bands == band], predicted[method][bands == band])
                report.add(BY_BAND + BANDS[band], method, figures)


def _without(links: Links, view: str) -> Links:
    return links | {view: sparse.csr_array(links[view].shape, dtype=np.float32)}


def paper_figures(truth: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """Fmax, and what is found at the threshold that gives it."""
    f, precision, recall, threshold = metrics.fmax(truth, scores)
    found = (truth & (scores >= threshold)).any(axis=1).sum()
    return {"Fmax": f, "precision": precision, "recall": recall, "genes with a correct term": found}

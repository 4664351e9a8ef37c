"""A gene's GO terms: those annotated, and those predicted for a lncRNA."""

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.dataset import LNCRNA
from core.mprnmf import shortlist
from core.mprnmf.scoring import SPECIFIC
from core.mprnmf.views import VIEWS
from core.ontology import ASPECTS
from core.queries import coverage, function_models
from core.queries.bounds import one_of
from core.queries.clip import place_of
from core.queries.function_models import Settings, scorer, terms_of
from core.queries.locus import overlapping_coding_genes
from core.queries.rows import FUNCTION_COLUMNS, KNOWN, PREDICTED, in_words, rows_of

METHOD, PLAIN = "MPrNMF with a learned model", "MPrNMF"
MEANING = (
    "A probability is the chance that GO would give the term to a coding gene with this evidence, measured "
    "on held-out genes "
    "thinned to lncRNA levels. It is not the chance of that function in a cell."
)
_COLUMNS = [*FUNCTION_COLUMNS, "score", "size", "specific", "folded", "genes"]


@per_atlas
def modelled_terms(atlas: Atlas) -> pd.DataFrame:
    """The `go_id` and `name` of each of the model's columns."""
    return (
        atlas.data.terms.take(atlas.arrays("functions/model")["terms"]).reset_index(drop=True).astype(object)
    )


def model_row(atlas: Atlas, gene: int) -> int | None:
    return (
        place_of(atlas.arrays("functions/model")["lncrnas"], gene) if atlas.has("functions/model") else None
    )


def functions(
    atlas: Atlas, gene: int, aspect: str = "bp", top: int = 10, plain: Settings | None = None
) -> pd.DataFrame:
    """Known terms, then the `top` predicted ones, each with the terms `folded` under it.

    With `plain`, they are plain MPrNMF's. That is not calibrated, so they have a `score` only.
    """
    one_of("The aspect", aspect, ASPECTS)
    known = _known(atlas, gene, aspect)
    rows = [*known, *_predicted(atlas, gene, aspect, top, plain, {row["go_id"] for row in known})]
    table = pd.DataFrame(rows, columns=_COLUMNS).astype(
        dict.fromkeys(("probability", "lift", "score"), float)
    )
    return table.assign(query=atlas.labels[gene], aspect=ASPECTS[aspect])


def _known(atlas: Atlas, gene: int, aspect: str) -> list[dict[str, object]]:
    rows = rows_of(atlas.data.annotations, "gene", gene)
    rows = rows[~rows.go_id.isin(rows.go_id[rows.negated]) & (rows.evidence != "ND")]
    if rows.empty:
        return []
    terms = atlas.data.terms
    rows = rows.merge(terms[terms.go_id.isin(rows.go_id) & (terms.aspect == aspect)][["go_id", "name"]])
    codes: dict[tuple[str, str, str], list[str]] = {}
    for row in rows.itertuples():
        codes.setdefault((row.go_id, row.name, row.source), []).append(row.evidence)
    return [
        {
            "go_id": go_id,
            "term": name,
            "status": KNOWN,
            "method": source,
            "evidence": f"Annotated, with evidence code {', '.join(found)}",
        }
        for (go_id, name, source), found in codes.items()
    ]


def _predicted(
    atlas: Atlas, gene: int, aspect: str, top: int, plain: Settings | None, known: set[object]
) -> list[dict[str, object]]:
    if (row := model_row(atlas, gene)) is None or not len(terms := terms_of(atlas, aspect)):
        return []
    labels, names = scorer(atlas).labels, modelled_terms(atlas)
    if plain:
        factors = function_models.refit(atlas, plain)
        scores = factors.lncrnas[row] @ factors.basis
    else:
        scores = scorer(atlas).probabilities(np.array([row]), terms)[0]
    ranked = terms[shortlist.default_order(labels, terms, scores)]
    if known:
        # An annotation already implies every term above it.
        ranked = ranked[labels.below[ranked] @ names.go_id.isin(known).to_numpy() == 0]
    heads = shortlist.fold(labels, ranked, top)
    reasons = explain(atlas, row, list(heads), plain.views if plain else VIEWS)
    rows = []
    for (term, folded), (evidence, genes) in zip(heads.items(), reasons, strict=True):
        score = float(scores[np.searchsorted(terms, term)])
        values = {"score": score} if plain else {"probability": score, "lift": score / labels.prior[term]}
        rows.append(
            {
                "go_id": names.go_id[term],
                "term": names.name[term],
                "status": PREDICTED,
                "method": PLAIN if plain else METHOD,
                "evidence": evidence,
                "size": int(labels.sizes[term]),
                "specific": bool(labels.sizes[term] <= SPECIFIC),
                "folded": list(
                    zip(names.go_id.to_numpy()[folded], names.name.to_numpy()[folded], strict=True)
                ),
                "genes": genes,
                **values,
            }
        )
    return rows


def explain(
    atlas: Atlas, row: int, terms: list[int], views: tuple[str, ...] = VIEWS
) -> list[tuple[str, list[int]]]:
    """For each term, the annotated genes behind it, with a sentence on them and their views."""
    model, restored = atlas.arrays("functions/model"), scorer(atlas)
    hosts = overlapping_coding_genes(atlas, int(model["lncrnas"][row]))
    carries = restored.labels.by_term[terms].toarray() > 0
    linked = {}
    for view in views:
        weights = restored.links[view]
        span = slice(weights.indptr[row], weights.indptr[row + 1])
        linked[view] = weights.indices[span][np.argsort(-weights.data[span], kind="stable")]
    reasons = []
    for carriers in carries:
        found = {view: model["genes"][genes[carriers[genes]]].tolist() for view, genes in linked.items()}
        order = sorted(
            (view for view in views if found[view]), key=lambda view: -len(found[view]) / len(linked[view])
        )
        parts = [f"{view}: {in_words([atlas.labels[gene] for gene in found[view]])}" for view in order]
        text = (
            "Annotated genes linked by " + "; ".join(parts)
            if parts
            else "No linked gene has the term itself; they have related ones"
        )
        genes = list(dict.fromkeys(gene for view in order for gene in found[view]))
        if overlapping := [atlas.labels[host] for host in hosts if host in genes]:
            text += f". Caution: it overlaps {in_words(overlapping)}, which can explain the link"
        reasons.append((text, genes))
    return reasons


def note(atlas: Atlas, gene: int, table: pd.DataFrame) -> str:
    """What to know of a list that `functions` gave."""
    if atlas.classes[gene] != LNCRNA:
        return "Functions are predicted for lncRNAs only."
    if not atlas.has("functions/model"):
        return coverage.not_built(atlas, "functions")
    if model_row(atlas, gene) is None:
        return (
            "Not enough evidence: this lncRNA is barely expressed, if at all, and has no disease or protein "
            "link."
        )
    predicted = table[table.status == PREDICTED]
    if predicted.empty:
        return "Not enough evidence: no term stands out from what its frequency alone would give."
    if predicted.probability.isna().all():
        return "These settings are not calibrated, so terms are ranked and have no probability."
    hosts = [atlas.labels[host] for host in overlapping_coding_genes(atlas, gene)]
    return MEANING + (
        f" This lncRNA overlaps the coding gene {in_words(hosts)}, which can explain its co-expression."
        if hosts
        else ""
    )

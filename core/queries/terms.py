"""A GO term: its place in the ontology, and the lncRNAs that most likely have it."""

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.dataset import LNCRNA
from core.errors import InputError
from core.mprnmf.shortlist import LEAST_LIFT
from core.queries.function_models import scorer
from core.queries.functions import MEANING, METHOD, explain, modelled_terms
from core.queries.rows import KNOWN, PREDICTED

COLUMNS = ["lncrna", "gene_id", "status", "probability", "lift", "method", "evidence"]


def term(atlas: Atlas, go_id: str) -> pd.Series:
    """Its `go_id`, `name` and `aspect`."""
    terms = atlas.data.terms
    found = terms[terms.go_id == go_id.strip().upper()]
    if found.empty:
        raise InputError(f"'{go_id[:40]}' is not a current GO term. Search for the term by its name.")
    return found.iloc[0]


def model_column(atlas: Atlas, go_id: str) -> int | None:
    if not atlas.has("functions/model"):
        return None
    columns = np.flatnonzero(modelled_terms(atlas).go_id == go_id)
    return int(columns[0]) if len(columns) else None


@per_atlas
def _searchable(atlas: Atlas) -> pd.DataFrame:
    terms = atlas.data.terms
    modelled = terms.index.isin(
        atlas.arrays("functions/model")["terms"] if atlas.has("functions/model") else []
    )
    terms = terms.assign(text=(terms.go_id + " " + terms.name).str.lower(), modelled=modelled)
    return terms.take(np.lexsort((terms.name.str.len(), ~modelled)))


def search(atlas: Atlas, text: str, limit: int = 5) -> pd.DataFrame:
    """Terms whose id or name has every word of `text`: those with predictions first, then the shortest."""
    terms = _searchable(atlas)
    for word in sorted(text.lower().split()[:8], key=len, reverse=True):
        terms = terms[terms.text.str.contains(word, regex=False)]
    return terms.head(limit)[["go_id", "name", "aspect", "modelled"]]


def relatives(atlas: Atlas, go_id: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The terms just above and just below."""
    edges, terms = atlas.data.term_parents, atlas.data.terms
    above, below = edges.parent[edges.go_id == go_id], edges.go_id[edges.parent == go_id]
    return terms[terms.go_id.isin(above)], terms[terms.go_id.isin(below)]


def probabilities(atlas: Atlas, go_id: str) -> pd.Series:
    """For every lncRNA with enough evidence, by gene number. Empty for a term that is not modelled."""
    if (column := model_column(atlas, go_id)) is None:
        return pd.Series(dtype=float)
    lncrnas = atlas.arrays("functions/model")["lncrnas"]
    return pd.Series(scorer(atlas).probabilities(np.arange(len(lncrnas)), np.array([column]))[:, 0], lncrnas)


def lncrnas_of(atlas: Atlas, go_id: str, top: int = 50) -> pd.DataFrame:
    """The lncRNAs annotated with the term itself, then the `top` likeliest."""
    rows = atlas.data.annotations
    rows = rows[(rows.go_id == go_id) & ~rows.negated & (atlas.classes[rows.gene] == LNCRNA)].drop_duplicates(
        "gene"
    )
    found = [
        {
            "gene": row.gene,
            "status": KNOWN,
            "method": row.source,
            "evidence": f"Annotated, with evidence code {row.evidence}",
        }
        for row in rows.itertuples()
    ]
    if (column := model_column(atlas, go_id)) is not None:
        chances, prior = probabilities(atlas, go_id), scorer(atlas).labels.prior[column]
        best = chances[(chances >= LEAST_LIFT * prior) & ~chances.index.isin(rows.gene)].nlargest(top)
        for gene, chance in best.items():
            evidence, genes = explain(atlas, chances.index.get_loc(gene), [column])[0]
            found.append(
                {
                    "gene": gene,
                    "status": PREDICTED,
                    "probability": chance,
                    "lift": chance / prior,
                    "method": METHOD,
                    "evidence": evidence,
                    "genes": genes,
                }
            )
    table = pd.DataFrame(
        found, columns=["gene", "status", "probability", "lift", "method", "evidence", "genes"]
    ).astype({"gene": int})
    return table.assign(lncrna=atlas.labels[table.gene], gene_id=atlas.ids[table.gene])


def note(atlas: Atlas, go_id: str) -> str:
    if (column := model_column(atlas, go_id)) is None:
        return "Not assessed: too few genes have this term for it to be predicted. Try a term above it."
    labels = scorer(atlas).labels
    return f"{labels.sizes[column]:,.0f} coding genes ({labels.prior[column]:.1%}) have this term. {MEANING}"


def graph(atlas: Atlas, go_ids: list[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Nodes (`go_id`, `name`, `depth`, `listed`) and edges: the terms, and the ancestors that join them."""
    names, below = modelled_terms(atlas), scorer(atlas).labels.below
    listed = np.flatnonzero(names.go_id.isin(go_ids))
    covers = below[:, listed].toarray()
    nearest: dict[bytes, int] = {}
    for column in np.argsort(scorer(atlas).labels.sizes, kind="stable"):
        if covers[column].sum() > 1 or column in listed:
            nearest.setdefault(covers[column].tobytes(), column)
    kept = np.union1d(listed, list(nearest.values())[: 2 * len(listed)]).astype(int)
    over = below[kept][:, kept].toarray() & ~np.eye(len(kept), dtype=bool)
    direct = over & ~(over @ over)
    depth = np.zeros(len(kept), int)
    for node in np.argsort(over.sum(axis=0)):
        depth[node] = 1 + depth[direct[:, node]].max(initial=-1)
    nodes = (
        names.take(kept)[["go_id", "name"]]
        .assign(depth=depth, listed=np.isin(kept, listed))
        .reset_index(drop=True)
    )
    parent, child = np.nonzero(direct)
    return nodes, pd.DataFrame(
        {"parent": nodes.go_id.to_numpy()[parent], "child": nodes.go_id.to_numpy()[child]}
    )

"""Enrichment of one list of genes in their annotations."""

import numpy as np
import pandas as pd

from core.arrays import incidence
from core.atlas.load import Atlas, per_atlas
from core.dataset import MRNA
from core.evidence import libraries
from core.evidence.libraries import Library
from core.ontology import ASPECTS
from core.queries.bounds import one_of

COLUMNS = ["term_id", "term", "overlap", "size", "p_value", "adjusted_p", "genes"]


@per_atlas
def library_names(atlas: Atlas) -> dict[str, str]:
    """Each library's name, and its title with the release."""
    releases = {source["name"]: source["release"] for source in atlas.manifest["sources"]}
    sources = atlas.data.gene_sets.groupby("library", observed=True).source.first()
    return {
        name: f"{sources[name]} ({releases[sources[name]]})" if name in sources else f"GO {ASPECTS[name[3:]]}"
        for name in libraries.library_names(atlas.data)
    }


def library(atlas: Atlas, name: str) -> Library:
    one_of("The library", name, library_names(atlas))
    return _library(atlas, name)


@per_atlas
def _library(atlas: Atlas, name: str) -> Library:
    return libraries.library(atlas.data, name)


def with_p_values(found: pd.DataFrame) -> pd.DataFrame:
    return found.assign(p_value=np.exp(found.log_p), adjusted_p=np.exp(found.log_adjusted))


def enrichment(
    atlas: Atlas, genes: np.ndarray, sets: Library, background: np.ndarray | None = None
) -> pd.DataFrame:
    """Every set that the list overlaps, best first. `attrs["background"]` says what it was tested against.

    With a named library, only its annotated genes count, and by default its coding ones. A user's
    own sets cover few genes and any class, so there every gene counts.
    """
    if sets.is_own:
        involved = np.unique(atlas.classes[sets.members.indices])
        universe = (
            np.flatnonzero(np.isin(atlas.classes, involved))
            if background is None
            else np.union1d(background, genes)
        )
        against = f"all {len(universe):,} " + (
            "genes of the sets' classes" if background is None else "genes that were tested"
        )
    else:
        universe = sets.background(
            atlas.data.of_class(MRNA) if background is None else np.union1d(background, genes)
        )
        against = (
            f"the {len(universe):,} {'coding' if background is None else 'tested'} genes that the library "
            "annotates"
        )
    counted = np.intersect1d(genes, universe)
    found = sets.test(incidence(np.zeros_like(counted), counted, (1, len(atlas.genes))), universe)
    hits, names = sets.members[found.set.to_numpy()][:, counted], atlas.labels[counted]
    found["genes"] = [
        ", ".join(names[hits.indices[a:b]]) for a, b in zip(hits.indptr[:-1], hits.indptr[1:], strict=True)
    ]
    table = with_p_values(found.join(sets.terms, on="set"))[[*COLUMNS, "log_adjusted"]]
    table.attrs["background"] = (
        f"Hypergeometric test of {len(counted):,} genes against {against}, adjusted by Benjamini-Hochberg."
    )
    return table

"""Where miRNAs bind a lncRNA."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.queries.rows import in_words, rows_of
from core.rna2rna.sites import EXTENSIVE, SITE_TYPES, find_sites, pairing, seed_of


@per_atlas
def sequences(atlas: Atlas) -> pd.Series:
    return atlas.data.sequences_of("transcript")


def seed_family(atlas: Atlas, mirna: int) -> str:
    """Nucleotides 2-8."""
    return seed_of(sequences(atlas).get(mirna, "")).replace("T", "U") or atlas.labels[mirna]


def transcript_of(atlas: Atlas, lncrna: int) -> tuple[str, int] | None:
    """The id and length of the transcript that the models read."""
    if not atlas.has("transcripts/used"):
        return None
    used = rows_of(atlas.table("transcripts/used"), "gene", lncrna)
    return (used.transcript_id.iloc[0], int(used.length.iloc[0])) if len(used) else None


def sites_on(atlas: Atlas, lncrna: int, mirnas: Iterable[int]) -> pd.DataFrame:
    """A row per site of those miRNAs (`partner`), with its `pairing` if the atlas has the sequence."""
    if lncrna in sequences(atlas).index:
        return scan(atlas, sequences(atlas)[lncrna], mirnas)
    if not atlas.has("mirnas/sites"):
        return scan(atlas, "", [])
    stored = rows_of(atlas.table("mirnas/sites"), "gene", lncrna)
    return stored[stored.partner.isin(list(mirnas))].drop(columns="gene").assign(pairing=None)


def scan(atlas: Atlas, transcript: str, mirnas: Iterable[int]) -> pd.DataFrame:
    bases = sequences(atlas).reindex(list(mirnas)).dropna()
    found = find_sites([transcript], bases.tolist())
    drawings = [
        pairing(transcript, bases.iloc[site.mirna], site.position, site.loop) for site in found.itertuples()
    ]
    return found[["position", "type", "run"]].assign(
        partner=bases.index[found.mirna], pairing=pd.Series(drawings, dtype=object)
    )


def describe(sites: pd.DataFrame, by: str = "partner") -> dict[int, str]:
    """Each miRNA's (or each `by`'s) sites in words, strongest first."""
    words: dict[int, list[str]] = {}
    for site in sites.take(np.lexsort((sites.position, -sites.type))).itertuples():
        extensive = " with extensive 3′ pairing" if site.run >= EXTENSIVE else ""
        words.setdefault(getattr(site, by), []).append(
            f"{SITE_TYPES[site.type]} at {site.position}{extensive}"
        )
    return {gene: in_words(found, 3) for gene, found in words.items()}

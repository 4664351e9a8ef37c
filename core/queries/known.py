"""Partners that a source reports."""

from collections import defaultdict

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.dataset import MRNA, NEGATIVE, SUPPORT
from core.queries.rows import counted, in_words

_SCREEN = "; perhaps from a screen with a peptide of this locus, not with the RNA"


@per_atlas
def _screens(atlas: Atlas) -> set[int]:
    return (
        set(atlas.arrays("propagation/labels")["screens"].tolist())
        if atlas.has("propagation/labels")
        else set()
    )


def known_partners(atlas: Atlas, gene: int) -> pd.DataFrame:
    """A row per partner `gene` and `kind`, best supported first, with its `sources` and `papers`."""
    table = atlas.data.interactions
    rows = table.take(
        np.flatnonzero((table.regulator.to_numpy() == gene) | (table.target.to_numpy() == gene))
    )
    reports = defaultdict(list)
    for row in rows[rows.support != NEGATIVE].itertuples():
        side = int(row.regulator == gene)
        reports[row.target if side else row.regulator, row.kind.split("-")[side].lower()].append(row)
    binders = set(atlas.arrays("propagation/labels")["pairs"][:, 1].tolist()) if _screens(atlas) else set()
    releases = {source["name"]: source["release"] for source in atlas.manifest["sources"]}
    records = []
    for (partner, kind), found in reports.items():
        grade = min(SUPPORT.index(row.support) for row in found)
        sources = sorted({row.source for row in found})
        papers = sorted({row.pmid for row in found} - {0})
        experiments = max(row.experiments for row in found)
        suspect = (
            SUPPORT[grade] == "curated"
            and found[0].kind == "protein-lncRNA"
            and found[0].target in _screens(atlas)
        )
        evidence = ", ".join(f"{source} ({releases[source]})" for source in sources)
        if kind == "lncrna" and atlas.classes[gene] == MRNA:
            evidence += "; binds the protein" if found[0].kind.startswith("protein") else "; regulation"
        evidence += f"; {counted(experiments, 'CLIP experiment')}" if experiments else ""
        evidence += f"; PMID {in_words([str(paper) for paper in papers])}" if papers else ""
        weak = suspect or SUPPORT[grade] not in SUPPORT[:2]
        rank = (weak, grade, -len(found), -experiments, partner not in binders, atlas.labels[partner])
        records.append(
            (rank, partner, kind, SUPPORT[grade], weak, sources, papers, evidence + _SCREEN * suspect)
        )
    columns = ["gene", "kind", "support", "weak", "sources", "papers", "evidence"]
    known = pd.DataFrame(
        [record[1:] for record in sorted(records, key=lambda record: record[0])], columns=columns
    )
    return known.astype({"gene": int, "weak": bool}).assign(
        method=[", ".join(names) for names in known.sources]
    )

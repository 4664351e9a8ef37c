"""Ranks the proteins from a pull-down by what the atlas knows of them and the bait."""

import numpy as np
import pandas as pd

from core.atlas.load import Atlas
from core.dataset import MRNA
from core.queries.partners import partners
from core.queries.rows import PARTNER_COLUMNS

NOT_ASSESSED = "not assessed"


def rank(atlas: Atlas, lncrna: int, proteins: np.ndarray) -> pd.DataFrame:
    """Known partners, then predicted ones by probability, then those that no model covers."""
    scored = partners(atlas, lncrna, ["protein"], len(atlas.genes))
    scored = scored[scored.gene.isin(proteins)].sort_values(
        "probability", ascending=False, na_position="first", kind="stable"
    )
    rest = proteins[~np.isin(proteins, scored.gene)]
    why = np.where(
        atlas.classes[rest] == MRNA,
        "No model here has evidence on this pair, for or against",
        "Not a protein-coding gene",
    )
    apart = pd.DataFrame(
        {
            "gene": rest,
            "query": atlas.labels[lncrna],
            "partner": atlas.labels[rest],
            "partner_id": atlas.ids[rest],
            "evidence": why,
        }
    ).assign(kind="protein", status=NOT_ASSESSED, support="", method="")
    return pd.concat([scored, apart], ignore_index=True)[["gene", *PARTNER_COLUMNS]]

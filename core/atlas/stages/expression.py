"""Each gene's top tissues and expression band: all that may be passed on of a tissue atlas."""

import numpy as np
import pandas as pd

from core.atlas.stage import Inputs, Outputs, Stage, require
from core.evidence.bands import expression_band

_TOP = 3


def run(inputs: Inputs) -> Outputs:
    rows = inputs.data.expression
    require(len(rows) > 0, "the recipe has no expression table")
    ranked = rows.sort_values("tpm", ascending=False, kind="stable")
    # Atlases name tissues differently, so the one with most tissues speaks for each gene it has.
    breadth = ranked.source.map(rows.groupby("source", observed=True).tissue.nunique()).astype(int)
    top = ranked[breadth == breadth.groupby(ranked.gene).transform("max")].groupby("gene").head(_TOP)
    top = top.sort_values("gene", kind="stable")[["gene", "tissue", "source"]]
    bands = pd.DataFrame({"band": expression_band(inputs.data.expression_matrix()).astype(np.int8)})
    return Outputs({"top_tissues": top, "bands": bands})


STAGE = Stage("expression", run, tables=("genes", "expression"))

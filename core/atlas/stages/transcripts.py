"""Which transcript stands for each lncRNA, and a fingerprint by which to know it again."""

import pandas as pd

from core import sketch
from core.atlas.stage import Inputs, Outputs, Stage, require
from core.dataset import LNCRNA


def run(inputs: Inputs) -> Outputs:
    rows = inputs.data.sequences
    rows = rows[(rows.region == "transcript") & rows.gene.isin(inputs.data.of_class(LNCRNA))]
    require(len(rows) > 0, "the recipe has no lncRNA sequence")
    used = pd.DataFrame(
        {"gene": rows.gene, "transcript_id": rows.transcript_id, "length": rows.sequence.str.len()}
    )
    return Outputs({"used": used, "fingerprints": sketch.fingerprints(rows.sequence)})


STAGE = Stage("transcripts", run, tables=("genes", "sequences"))

"""What live propagation needs: the literature's pairs, every lncRNA's features, and a calibration."""

import numpy as np

from core.atlas.format import Content
from core.atlas.stage import Inputs, Outputs, Stage, require
from core.dataset import LNCRNA, Dataset
from core.evaluation import lplnp as evaluation
from core.evaluation.report import Report
from core.evidence import protein_pairs
from core.evidence import proteins as evidence
from core.lplnp.model import PROTEIN_VIEWS

_FEWEST_LNCRNAS = 10


def run(inputs: Inputs) -> Outputs:
    whole = _files(inputs, inputs.data)
    require(bool(whole), f"the recipe has under {_FEWEST_LNCRNAS} lncRNAs with partners from the literature")
    rows = inputs.data.reported("protein-lncRNA")
    if inputs.may_share(rows[~rows["clip"]]):
        return Outputs(whole)
    return Outputs(
        _files(inputs, inputs.data.replace(interactions=inputs.open_data.interactions)), restricted=whole
    )


def _files(inputs: Inputs, data: Dataset) -> dict[str, Content]:
    binders = protein_pairs.rna_binders(data)
    screens = protein_pairs.suspected_screens(data, binders)
    pairs = protein_pairs.literature_pairs(data, binders, screens)
    if len(pairs.lncrnas) < _FEWEST_LNCRNAS:
        return {}
    lncrnas, report = data.of_class(LNCRNA), Report()
    features = {
        view: x.astype(np.float16)
        for view, x in evidence.view_features(data, lncrnas, pairs.proteins).items()
    }
    labelled = np.searchsorted(lncrnas, pairs.lncrnas)
    own = {
        view: (x if view in PROTEIN_VIEWS else x[labelled]).astype(np.float32) for view, x in features.items()
    }
    row, column = np.nonzero(pairs.matrix)
    labels = {
        "lncrnas": lncrnas.astype(np.int32),
        "pairs": np.column_stack([pairs.lncrnas[row], pairs.proteins[column]]),
        "screens": screens,
        "knots": evaluation.literature(report, pairs.matrix, own, inputs.seed),
    }
    return {"labels": labels, "features": features, **report.tables()}


STAGE = Stage(
    "propagation",
    run,
    tables=("genes", "sequences", "expression", "interactions", "terms", "term_parents", "annotations"),
)

"""The coding genes that each lncRNA most likely regulates, predicted without its own labels."""

import numpy as np
import pandas as pd

from core.arrays import top_columns
from core.atlas.packing import rounded
from core.atlas.stage import Inputs, Outputs, Stage, require
from core.calibration import priority
from core.dataset import LNCRNA
from core.evaluation import rna2rna_lncrnas as evaluation
from core.evaluation.report import Report
from core.evaluation.splits import folds
from core.evidence.mrna_targets import MrnaEvidence

_LEAST_LIFT = 2


def run(inputs: Inputs) -> Outputs:
    data = inputs.data
    require(
        data.reported("lncRNA-mRNA").regulator.nunique() >= 30,
        "the recipe has under 30 lncRNAs with known mRNA targets",
    )
    evidence = MrnaEvidence(
        data, inputs.earlier("mirnas/predictions"), inputs.earlier("blind_embedding/vectors")["by_gene"]
    )
    fold_of, report = folds(len(data.genes), inputs.seed), Report()
    rankers = evaluation.mrna_rankers(evidence, fold_of, inputs.seed)
    evaluation.score_mrnas(report, evidence, fold_of, rankers)
    lncrnas, parts = data.of_class(LNCRNA), []
    for fold, (ranker, popularity) in enumerate(rankers):
        inputs.progress(fold / 5, f"fold {fold + 1} of 5")
        members, expected = lncrnas[fold_of[lncrnas] == fold], ranker.expected(popularity)
        for block in np.array_split(members, 1 + len(members) // 64):
            links = evidence.links(block)
            probability = ranker.predict(links, popularity)
            lift = probability / expected
            # Only a link that can be put in words is shown; the distance alone is not one.
            shown = (lift >= _LEAST_LIFT) & (
                links["near"] + links["strong correlation"] + links["shared miRNAs"] > 0
            )
            columns, order = top_columns(
                np.where(shown, priority(probability, lift), 0), inputs.parameters["per_lncrna"]
            )
            at = np.nonzero(order)[0], columns[order > 0]
            best = {
                "gene": block[at[0]].astype(np.int32),
                "partner": evidence.mrnas[at[1]].astype(np.int32),
                "probability": rounded(probability[at]),
                "lift": rounded(lift[at]),
                "correlation": links["correlation"][at].round(2),
            }
            parts.append(pd.DataFrame(best))
    predictions = pd.concat(parts).sort_values(["gene", "partner"])
    return Outputs(
        {
            "predictions": predictions,
            "model": {"sources": evidence.sources, **inputs.parameters},
            **report.tables(),
        }
    )


STAGE = Stage(
    "mrnas",
    run,
    tables=("genes", "expression", "interactions"),
    after=("mirnas", "blind_embedding"),
    parameters={"per_lncrna": 15},
)

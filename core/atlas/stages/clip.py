"""Protein partners, learned from CLIP: out of fold for every lncRNA, and from sequence for new ones."""

import numpy as np
import pandas as pd

from core.atlas.stage import Inputs, Outputs, Stage, require
from core.dataset import LNCRNA
from core.evaluation import lplnp as evaluation
from core.evaluation.report import Report
from core.evaluation.splits import folds
from core.evidence import protein_pairs
from core.evidence import proteins as evidence
from core.lplnp.cold_start import ColdStartPredictor
from core.lplnp.ensemble import PartnerPredictor
from core.lplnp.model import LPLNP


def run(inputs: Inputs) -> Outputs:
    data, seed = inputs.data, inputs.seed
    clip = protein_pairs.clip_pairs(data)
    require(len(clip.lncrnas) >= 50, "the recipe has under 50 lncRNAs with CLIP partners")
    lncrnas = data.of_class(LNCRNA)
    traits, labelled = evidence.traits(data, lncrnas), np.searchsorted(lncrnas, clip.lncrnas)
    own = evidence.Traits(traits.values[labelled], traits.group)

    probabilities = np.zeros((len(lncrnas), len(clip.proteins)), np.float16)
    reasons = np.zeros(probabilities.shape, np.int8)
    fold_of = folds(len(lncrnas), seed)
    for fold in range(5):
        inputs.progress(fold / 10, f"fold {fold + 1} of 5")
        train, test = fold_of[labelled] != fold, fold_of == fold
        model = ColdStartPredictor(random_state=seed).fit(own.values[train], clip.matrix[train], own.emphasis)
        probabilities[test] = model.predict(traits.values[test])
        reasons[test] = _leading_traits(model, traits.values[test], traits.group)
    sequence = own.only(*evidence.SEQUENCE_GROUPS)
    for_new = ColdStartPredictor(random_state=seed).fit(sequence.values, clip.matrix, sequence.emphasis)

    inputs.progress(0.6, "measuring accuracy")
    report, features = Report(), evidence.view_features(data, clip.lncrnas, clip.proteins)
    fitted = LPLNP().fit(clip.matrix, features)
    evaluation.clip_lncrnas_held_out(report, clip.matrix, features, own, seed)
    evaluation.clip_pairs_held_out(report, clip.matrix, fitted, own, seed)
    completed = (
        PartnerPredictor(random_state=seed)
        .fit(clip.matrix, traits=own.compact(), lplnp=fitted)
        .probabilities_
    )

    covered = np.isin(lncrnas, data.sequences.gene) | np.isin(lncrnas, data.expression.gene)
    rows = data.reported("protein-lncRNA")
    files = {
        "predictions": {
            "lncrnas": lncrnas[covered].astype(np.int32),
            "proteins": clip.proteins,
            "popularity": (clip.matrix > 0).mean(axis=0),
            "probabilities": probabilities[covered],
        },
        "reasons": pd.DataFrame({"trait": reasons[covered].ravel()}),
        "network": for_new.weights_,
        "model": {"sources": sorted(rows[rows["clip"]].source.unique())},
        **report.tables(),
    }
    if completed is None:
        return Outputs(files)
    # Made from each lncRNA's own CLIP partners, which could be read back from them.
    from_labels = {
        "lncrnas": clip.lncrnas,
        "probabilities": (completed * (clip.matrix == 0)).astype(np.float16),
    }
    return Outputs(files, restricted={"completed": from_labels})


def _leading_traits(model: ColdStartPredictor, values: np.ndarray, group: np.ndarray) -> np.ndarray:
    """For each pair, the place in `TRAIT_GROUPS` of the traits that raise it most, or -1 if none does."""
    without = np.array(
        [model.logits(np.where(group == name, np.nan, values)) for name in evidence.TRAIT_GROUPS]
    )
    return np.where(without.min(axis=0) < model.logits(values), without.argmin(axis=0), -1)


STAGE = Stage("clip", run, tables=("genes", "sequences", "expression", "interactions"))

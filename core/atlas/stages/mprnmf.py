"""Plain MPrNMF's basis for each aspect, from which a page's refit starts."""

import numpy as np

from core.atlas.packing import unpack_sparse
from core.atlas.stage import Inputs, Outputs, Stage
from core.mprnmf.factorisation import MPrNMF
from core.mprnmf.views import PAPER_VIEWS, aspect_problem
from core.ontology import ASPECTS


def run(inputs: Inputs) -> Outputs:
    k = inputs.earlier("function_accuracy/chosen")["k"]
    labels, aspects = (
        unpack_sparse(inputs.earlier("functions/labels")),
        inputs.earlier("functions/model")["aspect"],
    )
    links = [unpack_sparse(inputs.earlier(f"functions/{view.replace(' ', '_')}")) for view in PAPER_VIEWS]
    bases = {}
    for number in np.unique(aspects):
        model = MPrNMF(k, random_state=inputs.seed).fit(
            *aspect_problem(labels[:, np.flatnonzero(aspects == number)], links)
        )
        bases[list(ASPECTS)[number]] = model.basis_.astype(np.float16)
    return Outputs({"bases": bases})


STAGE = Stage("mprnmf", run, tables=(), after=("functions", "function_accuracy"))

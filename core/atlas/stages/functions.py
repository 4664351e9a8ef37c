"""The default predictor of GO functions, stored so that any lncRNA or term is scored at once."""

import numpy as np
import pandas as pd

from core.arrays import memberships
from core.atlas.format import Content
from core.atlas.packing import pack_sparse
from core.atlas.stage import Inputs, Outputs, Stage, require
from core.dataset import LNCRNA
from core.evidence import functions as evidence
from core.mprnmf import shortlist
from core.mprnmf.ensemble import FunctionPredictor
from core.mprnmf.scoring import Scorer
from core.mprnmf.views import PROTEINS

TABLES = (
    "genes",
    "expression",
    "interactions",
    "terms",
    "term_parents",
    "annotations",
    "families",
    "diseases",
)
PARAMETERS = {"least_genes": 20, "steps": 1500}
_LEADING = 20


def require_evidence(inputs: Inputs) -> evidence.Annotated:
    data = inputs.data
    require(len(data.annotations) > 0, "the recipe has no GO annotations")
    require(data.expression.gene.isin(data.of_class(LNCRNA)).any(), "the recipe has no expression of lncRNAs")
    annotated = evidence.annotated_genes(data, inputs.parameters["least_genes"])
    require(annotated.labels.annotated[:, 0].sum() >= 100, "under 100 genes have a biological process")
    return annotated


def run(inputs: Inputs) -> Outputs:
    data, (genes, terms, labels) = inputs.data, require_evidence(inputs)
    profiles = evidence.profiles(data)
    lncrnas = profiles.take(data.of_class(LNCRNA))
    predictor = FunctionPredictor(steps=inputs.parameters["steps"], random_state=inputs.seed)
    predictor.fit(
        profiles.take(genes),
        labels,
        lncrnas,
        memberships(data.families.gene, data.families.family, len(data.genes)),
        inputs.progress,
    )
    links = predictor.link(lncrnas, thin=True)
    kept = np.flatnonzero(evidence.enough_evidence(lncrnas, links))
    scorer = predictor.scorer(lncrnas.take(kept), {view: weights[kept] for view, weights in links.items()})
    # A byte for each hidden value.
    scale = scorer.hidden.max(axis=0, initial=1e-6) / 255
    model = scorer.weights | {
        "hidden": np.round(scorer.hidden / scale).astype(np.uint8),
        "output": scorer.weights["output"].astype(np.float16),
        "scale": scale,
        "lncrnas": lncrnas.genes[kept].astype(np.int32),
        "genes": genes.astype(np.int32),
        "terms": terms.astype(np.int32),
        "aspect": labels.aspect.astype(np.int8),
    }
    files: dict[str, Content] = {
        "model": model,
        "labels": pack_sparse(labels.matrix),
        "below": pack_sparse(labels.below),
    }
    files["shortlists"] = _shortlists(scorer)
    files |= {view.replace(" ", "_"): pack_sparse(weights) for view, weights in scorer.links.items()}
    if not inputs.may_share(data.annotations):
        return Outputs({}, restricted=files)
    bound = data.reported("protein-lncRNA")
    private = [] if inputs.may_share(bound[~bound["clip"]]) else [PROTEINS.replace(" ", "_")]
    return Outputs(
        {name: files[name] for name in files if name not in private}, {name: files[name] for name in private}
    )


def _shortlists(scorer: Scorer) -> pd.DataFrame:
    """Each `row`'s leading biological processes, and which of them head its first three groups."""
    labels, terms = scorer.labels, np.flatnonzero(scorer.labels.aspect == 0)
    records = []
    for row, probabilities in enumerate(scorer.probabilities(np.arange(len(scorer.hidden)), terms)):
        ranked = terms[shortlist.default_order(labels, terms, probabilities)[:_LEADING]]
        heads = shortlist.fold(labels, ranked, 3)
        records += [(row, term, term in heads) for term in ranked]
    table = pd.DataFrame(records, columns=["row", "term", "head"])
    return table.astype({"row": "int32", "term": "int32", "head": bool})


STAGE = Stage("functions", run, TABLES, parameters=PARAMETERS)

"""The accuracy of both function predictors on held-out genes, and MPrNMF's choice of k."""

from core.atlas.stage import Inputs, Outputs, Stage
from core.atlas.stages import functions
from core.evaluation.mprnmf import Protocol
from core.evaluation.mprnmf_settings import choose_settings
from core.evaluation.names import HELD_OUT
from core.evaluation.report import Report


def run(inputs: Inputs) -> Outputs:
    functions.require_evidence(inputs)
    protocol, report = Protocol(inputs.data, **inputs.parameters), Report()
    inputs.progress(0.05, "training without a fifth of the genes")
    trial = protocol.trial(protocol.random_fifth(inputs.seed), inputs.seed)
    inputs.progress(0.5, "scoring")
    trial.score(report, HELD_OUT, in_depth=True)
    inputs.progress(0.7, "choosing k")
    return Outputs(
        {"chosen": {"k": choose_settings(report, trial.genes, trial.terms, inputs.seed)}, **report.tables()}
    )


STAGE = Stage("function_accuracy", run, functions.TABLES, parameters=functions.PARAMETERS)

"""How often a cluster's term is right, from an embedding trained with some genes disguised."""

from core.arrays import unit_rows
from core.atlas.stage import Inputs, Outputs, Stage, require
from core.atlas.stages import embedding
from core.clusters import cluster
from core.dataset import LNCRNA
from core.evaluation import rna2rna_map
from core.evaluation.report import Report
from core.evidence import libraries, rnas


def run(inputs: Inputs) -> Outputs:
    require(bool(libraries.library_names(inputs.data)), "the recipe has no gene sets")
    require(len(inputs.data.of_class(LNCRNA)) > 0, "no lncRNA has any evidence")
    masked, report = rna2rna_map.mask(inputs.data, inputs.seed), Report()
    nodes = rnas.graph(masked.data, inputs.parameters["affinity"])
    vectors = embedding.train(inputs, nodes).embedding_
    for k in sorted(inputs.earlier("clusters/labels").keys() - {"islands"}):
        found = cluster(unit_rows(vectors - vectors.mean(axis=0)), int(k), inputs.seed)
        rna2rna_map.score_inherited_terms(report, masked, nodes.genes, found, int(k))
    return Outputs(report.tables())


STAGE = Stage(
    "map_accuracy",
    run,
    (*embedding.TABLES, "gene_sets"),
    after=("clusters",),
    parameters=embedding.PARAMETERS,
)

"""The rna2rna embedding, and a second one that has not seen the lncRNAs' RNA partners."""

import numpy as np

from core.atlas.packing import pack_directions
from core.atlas.stage import Inputs, Outputs, Stage, require
from core.evidence import rnas
from core.evidence.mirna_targets import without_rna_partners
from core.rna2rna.encoders import KmerEncoder
from core.rna2rna.training import Rna2rna

TABLES = (
    "genes",
    "sequences",
    "expression",
    "interactions",
    "terms",
    "term_parents",
    "annotations",
    "families",
    "diseases",
)
PARAMETERS = {
    "affinity": rnas.AFFINITIES[0],
    "encoder": "kmer",
    "affinity_weight": 3.0,
    "steps": 1200,
    "batch_size": 1024,
}


def train(inputs: Inputs, nodes: rnas.Graph) -> Rna2rna:
    require(len(nodes.directed) + len(nodes.affinity) >= 100, "the recipe gives too few edges")
    settings = {name: value for name, value in inputs.parameters.items() if name != "affinity"}
    model = Rna2rna(**settings, checkpoint=inputs.scratch / "training.safetensors", random_state=inputs.seed)
    return model.fit(nodes.sequences, nodes.directed, nodes.affinity, inputs.progress)


def run(inputs: Inputs) -> Outputs:
    nodes = rnas.graph(inputs.data, inputs.parameters["affinity"])
    model = train(inputs, nodes)
    embedding = model.embedding_
    centre = embedding.mean(axis=0)
    files = {
        "vectors": {
            "genes": nodes.genes.astype(np.int32),
            "directions": pack_directions(embedding - centre),
            "well_placed": rnas.well_placed(inputs.data, nodes),
        }
    }
    if isinstance(model.encoder_, KmerEncoder):
        weights = model.encoder_.weights()
        files["encoder"] = weights | {"b1": weights["b1"] - centre}
    return Outputs(files)


def run_blind(inputs: Inputs) -> Outputs:
    blind = without_rna_partners(inputs.data)
    nodes = rnas.graph(blind, inputs.parameters["affinity"])
    return Outputs({"vectors": {"by_gene": nodes.by_gene(train(inputs, nodes).embedding_, len(blind.genes))}})


STAGE = Stage("embedding", run, TABLES, parameters=PARAMETERS)
BLIND = Stage("blind_embedding", run_blind, TABLES, parameters=PARAMETERS | {"steps": 600}, stored=False)

"""The two default maps."""

from core import projection
from core.arrays import unit_rows
from core.atlas.stage import Inputs, Outputs, Stage


def _stage(name: str, neighbours: int) -> Stage:
    def run(inputs: Inputs) -> Outputs:
        embedding = unit_rows(inputs.earlier("embedding/vectors")["directions"])
        project = projection.METHODS[name]
        points = project(embedding, inputs.parameters["neighbours"], inputs.seed, inputs.progress)
        return Outputs({"points": {"xy": points}})

    return Stage(name, run, tables=(), after=("embedding",), parameters={"neighbours": neighbours})


TSNE, UMAP = _stage("tsne", 30), _stage("umap", 15)

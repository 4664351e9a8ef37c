"""Runs one stage on the results of those before it, unless the cache has its files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from core import fingerprint
from core.atlas import format
from core.atlas.stage import Inputs, Outputs, Skipped, Stage
from core.atlas.stage_cache import Result, cached
from core.dataset import Dataset
from core.errors import SourceError
from core.progress import Progress
from core.sources.recipe import Recipe


def parameters_of(stage: Stage, recipe: Recipe) -> dict[str, Any]:
    chosen = recipe.stages.get(stage.name, {})
    for name in chosen.keys() - stage.parameters.keys():
        raise SourceError(
            f"The stage {stage.name} has no parameter '{name}'. "
            f"In the recipe, use one of: {', '.join(stage.parameters)}."
        )
    return {**stage.parameters, **chosen}


def run_stage(stage: Stage, recipe: Recipe, done: Mapping[str, Result], progress: Progress) -> Result:
    # A stage can reach only what it declares, so its key covers all that it reads.
    tables = {name: done["tables"].files()[name] for name in stage.tables}
    earlier = {name: done[name] for name in stage.after}
    parameters = parameters_of(stage, recipe)

    def read_table(name: str) -> pd.DataFrame:
        return format.read(tables[name])

    def read_earlier(name: str) -> Any:
        result = earlier[name.split("/")[0]]
        if path := result.files().get(name.split("/")[1]):
            return format.read(path)
        raise Skipped(result.skipped or f"there is no {name}")

    def compute(scratch: Path) -> Outputs:
        data = Dataset(read_table)
        return stage.run(
            Inputs(data, recipe.restricted, parameters, recipe.seed, read_earlier, scratch, progress)
        )

    key = fingerprint.of_values(
        {name: fingerprint.of_file(path) for name, path in tables.items()},
        {name: result.checksums for name, result in earlier.items()},
        parameters,
        recipe.seed,
        recipe.restricted,
        fingerprint.of_module(stage.run.__module__),
    )
    return cached(stage.name, key, compute)

"""The build's first step: a recipe's files as tidy tables, cached."""

from collections.abc import Mapping
from pathlib import Path

from core import fingerprint
from core.atlas import format
from core.atlas.stage import Outputs
from core.atlas.stage_cache import Result, cached
from core.dataset import COLUMNS, Dataset
from core.genes import name_table
from core.paths import shipped
from core.progress import Progress, silent
from core.sources.assemble import assemble
from core.sources.locate import locate
from core.sources.recipe import Recipe, read_recipe


def read_tables(recipe: Recipe, files: Mapping[str, Path], progress: Progress = silent) -> Result:
    def compute(_scratch: Path) -> Outputs:
        tables = assemble(recipe, files, progress)
        tables["names"] = name_table(tables["genes"], tables["aliases"])
        data = Dataset(tables.__getitem__).without(recipe.restricted)
        shareable = {name: data.table(name) for name in COLUMNS}
        shareable["names"] = name_table(data.genes, data.aliases)
        whole = {name: tables[name] for name, part in shareable.items() if not part.equals(tables[name])}
        return Outputs(shareable | {"matched": tables["matched"]}, restricted=whole)

    key = fingerprint.of_values(
        recipe.model_dump(include={"lncrnas", "sources"}),
        {name: fingerprint.of_file(path) for name, path in files.items()},
        fingerprint.of_module(__name__),
    )
    return cached("tables", key, compute)


def dataset_of(tables: Result) -> Dataset:
    return Dataset(lambda name: format.read(tables.files()[name]))


def bundled_dataset(sources: Path, progress: Progress = silent) -> Dataset:
    """The tables of `bundled.toml`, on which the evaluations and benchmarks run."""
    recipe = read_recipe(shipped("data") / "recipes" / "bundled.toml")
    return dataset_of(read_tables(recipe, locate(recipe, None, sources), progress))

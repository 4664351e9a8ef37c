"""Building an atlas, and measuring the methods."""

import os
from collections.abc import Callable, Collection
from importlib import import_module
from pathlib import Path

import pandas as pd

from core.atlas.publish import check_destination
from core.atlas.tables import bundled_dataset
from core.errors import SourceError
from core.paths import shipped
from core.progress import Progress, silent
from core.queries.bounds import one_of, within
from core.sources.locate import locate
from core.sources.recipe import read_recipe

File = str | os.PathLike[str]
SEEDS = {"lplnp": 5, "mprnmf": 3, "rna2rna": 1}


def recipe_path(recipe: File | None) -> Path:
    """A file, or the name of a shipped recipe: `human`, which is the default, or `bundled`."""
    path = Path(recipe or "human")
    packaged = shipped("data") / "recipes" / f"{path.stem}.toml"
    named = path.parent in (Path(), Path("data/recipes"))
    return packaged if named and not path.is_file() and packaged.is_file() else path


def build(
    recipe: File | None = None,
    *,
    out: File,
    sources: File | None = None,
    redistributable: bool = False,
    skip: Collection[str] = (),
    progress_of: Callable[[str], Progress] = lambda stage: silent,
) -> pd.DataFrame:
    """Builds an atlas in `out`, and returns how many rows of each source were matched and dropped.

    Paths in the recipe start at `sources`, or else beside the recipe. `skip` names optional sources to do
    without.
    """
    path = recipe_path(recipe)
    read = read_recipe(path)
    check_destination(Path(out))
    try:
        files = locate(read, Path(sources) if sources else None, path.parent, skip, progress_of("sources"))
        from core.atlas.build import build as build_atlas

        return build_atlas(read, files, Path(out), redistributable=redistributable, progress_of=progress_of)
    except OSError as error:
        raise SourceError(
            f"The build stopped: {error}. Put that right and run it again; it resumes, and any atlas in "
            f"{out} is as it was."
        ) from error


def evaluate(
    method: str, *, sources: File, seeds: int | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """A row per test, method or baseline, and metric: the mean `value` and its `sd` over seeds."""
    one_of("The method", method, SEEDS)
    seeds = SEEDS[method] if seeds is None else seeds
    within("The number of seeds", seeds, (1, 20), whole=True)
    data = bundled_dataset(Path(sources), progress)
    try:
        return (
            import_module(f"core.evaluation.{method}")
            .evaluate(data, Path(sources), seeds, progress)
            .figures()
        )
    except FileNotFoundError as error:
        raise SourceError(
            f"{error.filename} is missing. Give --sources a folder that has the benchmark sets."
        ) from error

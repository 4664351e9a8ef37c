"""Builds an atlas from a recipe."""

import shutil
from collections.abc import Callable, Mapping
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from core import fingerprint
from core.atlas import format
from core.atlas.pipeline import STAGES
from core.atlas.publish import check_destination, staged
from core.atlas.run_stage import parameters_of, run_stage
from core.atlas.stage_cache import Result
from core.atlas.tables import read_tables
from core.errors import SourceError
from core.progress import Progress, silent
from core.sources.recipe import Recipe, Source


def build(
    recipe: Recipe,
    files: Mapping[str, Path],
    out: Path,
    *,
    redistributable: bool = False,
    progress_of: Callable[[str], Progress] = lambda stage: silent,
) -> pd.DataFrame:
    """Writes the atlas to `out`, and returns each source's rows `matched` and `dropped`.

    `files` has each source's file. A source without one is recorded as skipped.
    """
    check_destination(out)
    for name in recipe.stages.keys() - {stage.name for stage in STAGES}:
        raise SourceError(
            f"There is no stage '{name}'. In the recipe, use one of: {', '.join(s.name for s in STAGES)}."
        )
    parameters = {stage.name: parameters_of(stage, recipe) for stage in STAGES}
    used = recipe.model_copy(update={"sources": [s for s in recipe.sources if s.name in files]})
    if redistributable and any(
        s.holds in ("genes", "mirnas") and not s.redistributable for s in used.sources
    ):
        raise SourceError(
            "A redistributable atlas needs lists of genes and miRNAs that are marked redistributable."
        )

    progress = progress_of("tables")
    done = {"tables": _announced(read_tables(used, files, progress), progress)}
    for stage in STAGES:
        progress = progress_of(stage.name)
        done[stage.name] = _announced(run_stage(stage, used, done, progress), progress)

    with staged(out) as folder:
        stored = {"tables", *(stage.name for stage in STAGES if stage.stored)}
        listing = _copy(
            {name: done[name] for name in done if name in stored}, folder, restricted=not redistributable
        )
        manifest = {
            "format": format.VERSION,
            "id": fingerprint.of_values(listing)[:16],
            "recipe": recipe.name,
            "lnclens": version("lnclens"),
            "seed": recipe.seed,
            "redistributable": redistributable,
            "sources": [_record(s, files.get(s.name), redistributable) for s in recipe.sources],
            "stages": {
                name: {"parameters": values, "skipped": done[name].skipped}
                for name, values in parameters.items()
            },
            "files": listing,
        }
        format.write(folder / format.MANIFEST, manifest)
    return format.read(done["tables"].files()["matched"])


def _announced(result: Result, progress: Progress) -> Result:
    progress(1, f"skipped: {result.skipped}" if result.skipped else "cached" if result.reused else "done")
    return result


def _record(source: Source, file: Path | None, redistributable: bool) -> dict[str, object]:
    record = source.model_dump(include={"name", "holds", "release", "licence", "homepage", "redistributable"})
    if file is None:
        return record | {"status": "skipped"}
    status = "learned from" if redistributable and not source.redistributable else "included"
    return record | {"sha256": fingerprint.of_file(file), "status": status}


def _copy(results: Mapping[str, Result], folder: Path, *, restricted: bool) -> dict[str, dict[str, object]]:
    listing: dict[str, dict[str, object]] = {}
    for stage, result in results.items():
        for path in result.files(restricted=restricted).values():
            (folder / stage).mkdir(exist_ok=True)
            copy = shutil.copyfile(path, folder / stage / path.name)
            listing[f"{stage}/{path.name}"] = {
                "bytes": copy.stat().st_size,
                "sha256": fingerprint.of_file(copy),
            }
    return listing

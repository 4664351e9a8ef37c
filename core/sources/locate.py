"""Finds each source's file, and downloads those that are not at hand."""

from collections.abc import Collection
from pathlib import Path

from core.errors import SourceError
from core.paths import cache_folder
from core.progress import Progress, silent
from core.sources.download import download
from core.sources.recipe import Recipe


def locate(
    recipe: Recipe, given: Path | None, beside: Path, skip: Collection[str] = (), progress: Progress = silent
) -> dict[str, Path]:
    """Each source's file, by the source's name.

    It is looked for in the `given` folder, then `beside` the recipe, then among earlier downloads.
    """
    optional = [source.name for source in recipe.sources if source.optional]
    for name in set(skip) - set(optional):
        raise SourceError(
            f"'{name}' cannot be skipped. The optional sources are: {', '.join(optional) or 'none'}."
        )
    files, failures = {}, []
    for done, source in enumerate(source for source in recipe.sources if source.name not in skip):
        places = [folder / source.file_name for folder in (given, beside) if folder]
        if source.url:
            places.append(cache_folder("downloads") / source.download_folder / source.file_name)
        files[source.name] = path = next((place for place in places if place.is_file()), places[-1])
        if path.is_file():
            continue
        if not source.url:
            raise SourceError(f"{source.name} is not at {places[0]}. Give its folder with --sources.")
        progress(done / len(recipe.sources), f"downloading {source.name}")
        try:
            download(source, path)
        except SourceError as error:
            failures.append(
                f"{source.name} could not be downloaded: {error}. "
                f"{source.remedy(places[0] if given else path)}"
            )
    if failures:
        raise SourceError(" ".join(failures))
    progress(1, "done")
    return files

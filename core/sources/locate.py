"""Finds each source's file."""

from pathlib import Path

from core.errors import SourceError
from core.sources.recipe import Recipe


def locate(recipe: Recipe, folder: Path) -> dict[str, Path]:
    """Each source's file, by the source's name. Relative paths start at `folder`."""
    files = {source.name: folder / source.path for source in recipe.sources}
    for name, path in files.items():
        if not path.is_file():
            raise SourceError(f"{name} is not at {path}. Give its folder with --sources.")
    return files

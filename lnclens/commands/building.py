"""Commands that build an atlas and measure the methods."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, confirm

import lnclens
from lnclens.commands.options import Atlas
from lnclens.commands.output import progress_lines, say, show

app = Typer()


@app.command()
def build(
    out: Annotated[Path, Option(help="The folder to write.")],
    recipe: Annotated[
        Path | None, Argument(help="A TOML file, or `human` (the default) or `bundled`.")
    ] = None,
    sources: Annotated[
        Path | None, Option(help="Where the recipe's paths start, and copies downloaded by hand lie.")
    ] = None,
    redistributable: Annotated[
        bool, Option("--redistributable", help="Leave out the tables that may not be passed on.")
    ] = False,
    skip: Annotated[
        list[str] | None, Option(help="An optional source to do without. Repeat for more.")
    ] = None,
    yes: Annotated[bool, Option("--yes", "-y", help="Download without asking.")] = False,
    atlas: Atlas = None,
) -> None:
    """Build an atlas from a recipe, and say how many rows of each source matched."""
    from core.sources.recipe import read_recipe
    from lnclens.building import recipe_path

    remote = [
        source
        for source in read_recipe(recipe_path(recipe)).sources
        if source.url and source.name not in (skip or [])
    ]
    if remote:
        say("These sources are downloaded unless a copy is at hand. Their licences:")
        for source in remote:
            say(f"  {source.name} ({source.release}): {source.licence}")
        if not yes and sys.stdin.isatty():
            confirm("Download them on those terms?", abort=True, err=True)
    show(
        lnclens.build(
            recipe,
            out=out,
            sources=sources,
            redistributable=redistributable,
            skip=skip or (),
            progress_of=progress_lines(),
        )
    )
    say(f"Wrote the atlas. Open it with: lnclens serve --atlas {out}")


@app.command()
def evaluate(
    method: Annotated[str, Argument(help="lplnp, mprnmf or rna2rna.")],
    sources: Annotated[
        Path, Option(help="The folder of the bundled recipe's sources and the benchmark sets.")
    ],
    seeds: Annotated[int | None, Option(help="Default: 5, 3 and 1 for the three methods.")] = None,
    atlas: Atlas = None,
) -> None:
    """Measure a method beside its baselines."""
    show(lnclens.evaluate(method, sources=sources, seeds=seeds, progress=progress_lines()(method)))

"""Commands about genes and terms that are in the atlas."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import lnclens
from lnclens.commands.options import Atlas, Names, Top
from lnclens.commands.output import say, show

app = Typer()


@app.command()
def lookup(names: Names, atlas: Atlas = None) -> None:
    """Say which gene each name means."""
    show(lnclens.lookup(names, atlas=atlas))


@app.command()
def partners(
    names: Names,
    kind: Annotated[str | None, Option(help="protein, mirna, mrna or lncrna. Default: all.")] = None,
    top: Top = 10,
    atlas: Atlas = None,
) -> None:
    """List known and predicted partners."""
    show(lnclens.partners(names, kind=kind and kind.lower(), top=top, atlas=atlas))


@app.command()
def functions(
    names: Names,
    aspect: Annotated[str, Option(help="bp (biological process), mf or cc.")] = "bp",
    top: Top = 10,
    plain: Annotated[bool, Option("--plain", help="Use MPrNMF alone.")] = False,
    atlas: Atlas = None,
) -> None:
    """List known and predicted GO terms."""
    show(lnclens.functions(names, aspect=aspect.lower(), top=top, plain=plain, atlas=atlas))


@app.command()
def similar(names: Names, top: Top = 10, atlas: Atlas = None) -> None:
    """List the RNAs that lie nearest in the embedding."""
    show(lnclens.similar(names, top=top, atlas=atlas))


@app.command()
def term(
    go_id: Annotated[str, Argument(help="Such as GO:0007283.")], top: Top = 50, atlas: Atlas = None
) -> None:
    """Rank the lncRNAs for a GO term."""
    show(lnclens.term(go_id, top=top, atlas=atlas))


@app.command()
def report(
    name: Annotated[str, Argument(help="A lncRNA.")],
    output: Annotated[Path, Option("--output", "-o", help="The HTML file to write.")],
    atlas: Atlas = None,
) -> None:
    """Write a lncRNA's self-contained report."""
    lnclens.report(name, output, atlas=atlas)
    say(f"Wrote {output}.")

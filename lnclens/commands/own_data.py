"""Commands about a user's own files."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

import lnclens
from lnclens.commands.options import Atlas, Top
from lnclens.commands.output import show

app = Typer()

Genes = Annotated[Path, Argument(metavar="FILE", help="A list of genes, or a DESeq2, edgeR or limma table.")]
Pairs = Annotated[Path, Argument(metavar="PAIRS", help="Two columns: lncRNA and protein.")]
Column = Annotated[str | None, Option(help="The column's name. Default: guessed.")]
PCutoff = Annotated[float, Option(help="A hit has a p-value below this.")]
FoldCutoff = Annotated[float, Option(help="A hit has an absolute log2 fold change of at least this.")]


@app.command()
def enrich(
    file: Genes,
    library: Annotated[str, Option(help="go-bp, go-mf, go-cc, reactome, kegg, or a GMT file.")] = "go-bp",
    background: Annotated[Path | None, Option(help="The genes that were tested.")] = None,
    basis: Annotated[
        str | None,
        Option(help="annotation, or prediction to count lncRNAs through what is predicted of them."),
    ] = None,
    id_column: Column = None,
    p_column: Column = None,
    p_cutoff: PCutoff = 0.05,
    fold_column: Column = None,
    fold_cutoff: FoldCutoff = 0,
    atlas: Atlas = None,
) -> None:
    """Find what a list, or a table's hits, is enriched in."""
    show(
        lnclens.enrich(
            file,
            library=library,
            background=background,
            basis=basis,
            id_column=id_column,
            p_column=p_column,
            p_cutoff=p_cutoff,
            fold_column=fold_column,
            fold_cutoff=fold_cutoff,
            atlas=atlas,
        )
    )


@app.command()
def sheet(
    file: Genes,
    id_column: Column = None,
    p_column: Column = None,
    p_cutoff: PCutoff = 0.05,
    fold_column: Column = None,
    fold_cutoff: FoldCutoff = 0,
    atlas: Atlas = None,
) -> None:
    """Give each lncRNA of a list, or among a table's hits, its best partners and functions."""
    show(
        lnclens.sheet(
            file,
            id_column=id_column,
            p_column=p_column,
            p_cutoff=p_cutoff,
            fold_column=fold_column,
            fold_cutoff=fold_cutoff,
            atlas=atlas,
        )
    )


@app.command()
def pulldown(
    lncrna: Annotated[str, Argument(help="The bait.")],
    file: Annotated[Path, Argument(help="The proteins that came down with it.")],
    atlas: Atlas = None,
) -> None:
    """Rank the proteins from a pull-down."""
    show(lnclens.pulldown(lncrna, file, atlas=atlas))


@app.command()
def predict(
    fasta: Annotated[Path, Argument(help="New transcripts.")],
    kind: Annotated[str | None, Option(help="protein or mirna. Default: both.")] = None,
    top: Top = 10,
    table: Annotated[
        Literal["partners", "similar", "place"],
        Option("--show", help="Partners, similar lncRNAs, or the place on the map."),
    ] = "partners",
    atlas: Atlas = None,
) -> None:
    """Predict the partners of new transcripts, or place them on the map."""
    if table == "partners":
        show(lnclens.predict(fasta, kind=kind and kind.lower(), top=top, atlas=atlas))
    else:
        show(
            lnclens.place(fasta, atlas=atlas)
            if table == "place"
            else lnclens.similar_to(fasta, top=top, atlas=atlas)
        )


@app.command()
def add_pairs(pairs: Pairs, atlas: Atlas = None) -> None:
    """See which propagated scores rise when your pairs join the atlas's."""
    show(lnclens.add_pairs(pairs, atlas=atlas))


@app.command()
def propagate(
    pairs: Pairs,
    lncrna_fasta: Path | None = None,
    protein_fasta: Path | None = None,
    expression: Annotated[Path | None, Option(help="A row per lncRNA and a column per tissue.")] = None,
    top: Annotated[int | None, Option(help="Rows for each lncRNA. Default: all.")] = None,
    plain: Annotated[bool, Option("--plain", help="Use LPLNP alone.")] = False,
    atlas: Atlas = None,
) -> None:
    """Score every pair that is not in your table. It takes any identifiers, and uses no atlas."""
    show(
        lnclens.propagate(
            pairs,
            lncrna_fasta=lncrna_fasta,
            protein_fasta=protein_fasta,
            expression=expression,
            top=top,
            plain=plain,
        )
    )

"""Questions about a user's own lists, tables and sequences."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from core.atlas.load import Atlas, open_atlas
from core.dataset import MRNA
from core.inputs.expression import read_expression
from core.inputs.fasta import read_proteins, read_transcripts
from core.inputs.files import UserFile
from core.inputs.gene_table import Choices
from core.inputs.pairs import read_pairs
from core.queries import added_pairs, enrichment, leading, new_sequences, own_table, user_lists
from core.queries import pulldown as pulldown_queries
from core.queries import similar as similar_queries
from core.queries.bounds import one_of, within
from core.queries.names import find_lncrna
from core.queries.rows import PARTNER_COLUMNS
from lnclens.lookups import Folder, check_top, with_notes

File = str | os.PathLike[str]
Genes: TypeAlias = File | pd.DataFrame | Iterable[str]
"""A path, a table, or the names themselves."""
Sequences = File | Mapping[str, str]


def enrich(
    genes: Genes,
    *,
    library: File = "go-bp",
    background: Genes | None = None,
    basis: str | None = None,
    atlas: Folder = None,
    **cut_offs: str | float | None,
) -> pd.DataFrame:
    """What a list, or the hits of a DESeq2, edgeR or limma table, is enriched in.

    `library` is go-bp, go-mf, go-cc, reactome, kegg or a GMT file. The `basis` is "annotation", or
    "prediction" to count lncRNAs through their predicted functions and partners, which is the
    default for a list with no coding gene. `cut_offs` are `id_column`, `p_column`, `p_cutoff`,
    `fold_column` and `fold_cutoff`.
    """
    opened = open_atlas(atlas)
    hits, notes = _hits(opened, genes, cut_offs, background)
    if str(library).lower() in enrichment.library_names(opened) or not (
        Path(library).suffix or Path(library).exists()
    ):
        sets = enrichment.library(opened, str(library).lower())
    else:
        sets, matches = user_lists.own_library(opened, UserFile.from_path(library))
        notes += [f"In the library: {line}" for line in _matching(matches)]
    lncrnas = hits.lncrnas(opened)
    only_lncrnas = len(lncrnas) and not sets.is_own and not (opened.classes[hits.genes] == MRNA).any()
    basis = basis or ("prediction" if only_lncrnas else "annotation")
    one_of("The basis", basis, ("annotation", "prediction"))
    if basis == "prediction":
        table = leading.predicted_enrichment(opened, lncrnas, hits.background)
    else:
        table = enrichment.enrichment(opened, hits.genes, sets, hits.background).drop(columns="log_adjusted")
        if len(lncrnas) and not sets.is_own:
            notes.append(f"To count the {len(lncrnas):,} lncRNAs too, ask for the basis 'prediction'.")
    return with_notes(table, [*notes, table.attrs.get("background", "")])


def sheet(genes: Genes, *, atlas: Folder = None, **cut_offs: str | float | None) -> pd.DataFrame:
    """A row for each lncRNA of a list or among a table's hits, with its best partners and functions."""
    opened = open_atlas(atlas)
    hits, notes = _hits(opened, genes, cut_offs)
    return with_notes(leading.sheet(opened, hits.lncrnas(opened)).drop(columns="gene"), notes)


def pulldown(lncrna: str, proteins: Genes, *, atlas: Folder = None) -> pd.DataFrame:
    """A pull-down's proteins: the known partners, the predicted ones, then those that are not assessed."""
    opened = open_atlas(atlas)
    bait, (hits, notes) = find_lncrna(opened, lncrna), _hits(opened, proteins, {})
    return with_notes(pulldown_queries.rank(opened, bait, hits.genes)[PARTNER_COLUMNS], notes)


def predict(
    sequences: Sequences, *, kind: str | None = None, top: int = 10, atlas: Folder = None
) -> pd.DataFrame:
    """The `top` protein and miRNA partners of new transcripts."""
    check_top(top)
    opened, transcripts = open_atlas(atlas), _transcripts(sequences)
    rows = new_sequences.partners(opened, transcripts, [kind] if kind else new_sequences.KINDS, top)
    matched = new_sequences.recognised(opened, transcripts).query("gene >= 0")
    notes = [
        f"{row.query} matches {row.recognised_as} in the atlas, which has better predictions for it."
        for row in matched.itertuples()
    ]
    return with_notes(
        rows[PARTNER_COLUMNS], notes[:20] + ([f"So do {len(notes) - 20:,} more."] if len(notes) > 20 else [])
    )


def place(sequences: Sequences, *, atlas: Folder = None) -> pd.DataFrame:
    """Where new transcripts lie on the t-SNE map, and which of the atlas's lncRNAs each is, if any."""
    return with_notes(
        new_sequences.places(open_atlas(atlas), _transcripts(sequences)).drop(columns="gene"),
        [new_sequences.ROUGH],
    )


def similar_to(sequences: Sequences, *, top: int = 10, atlas: Folder = None) -> pd.DataFrame:
    """The atlas's lncRNAs that lie nearest to new transcripts."""
    check_top(top)
    rows = new_sequences.similar(open_atlas(atlas), _transcripts(sequences), top)
    return with_notes(rows[similar_queries.COLUMNS], [new_sequences.ROUGH])


def add_pairs(pairs: File | pd.DataFrame, *, atlas: Folder = None) -> pd.DataFrame:
    """The scores that rise most with your lncRNA-protein pairs added. The atlas stays as it is."""
    opened = open_atlas(atlas)
    added = added_pairs.read(opened, _file(pairs))
    rows = added_pairs.changes(opened, added.pairs).drop(columns=["gene", "partner"])
    return with_notes(rows, [added.in_words(), *_matching(added.matches)])


def propagate(
    pairs: File | pd.DataFrame,
    *,
    lncrna_fasta: File | None = None,
    protein_fasta: File | None = None,
    expression: File | pd.DataFrame | None = None,
    top: int | None = None,
    plain: bool = False,
) -> pd.DataFrame:
    """A score for every pair not in `pairs`, or each lncRNA's `top`. Any identifiers will do."""
    if top is not None:
        within("top", top, (1, 100_000), whole=True)
    return with_notes(
        *own_table.propagate(
            read_pairs(_file(pairs)),
            None if lncrna_fasta is None else read_transcripts(_file(lncrna_fasta)),
            None if protein_fasta is None else read_proteins(_file(protein_fasta)),
            None if expression is None else read_expression(_file(expression)),
            top=top,
            plain=plain,
        )
    )


def _file(source: File | pd.DataFrame) -> UserFile:
    """A DataFrame goes through the same readers as a file."""
    if isinstance(source, pd.DataFrame):
        has_names = not pd.api.types.is_integer_dtype(source.index) or source.index.name is not None
        return UserFile.from_bytes("The table", source.to_csv(sep="\t", index=has_names).encode())
    return UserFile.from_path(source)


def _genes(source: Genes) -> UserFile | list[str]:
    return (
        _file(source)
        if isinstance(source, str | os.PathLike | pd.DataFrame)
        else [str(name) for name in source]
    )


def _transcripts(source: Sequences) -> dict[str, str]:
    if isinstance(source, Mapping):
        text = "".join(f">{number}\n{sequence}\n" for number, sequence in enumerate(source.values(), 1))
        return dict(
            zip(source, read_transcripts(UserFile("The sequences", text.encode())).values(), strict=True)
        )
    return read_transcripts(UserFile.from_path(source))


def _hits(
    atlas: Atlas, genes: Genes, cut_offs: Mapping[str, Any], background: Genes | None = None
) -> tuple[user_lists.Hits, list[str]]:
    hits = user_lists.hits(
        atlas, _genes(genes), Choices(**cut_offs), None if background is None else _genes(background)
    )
    return hits, [hits.read.in_words(), *_matching(hits.matches)]


def _matching(matches: pd.DataFrame) -> list[str]:
    """The counts, and every name that was not simply matched."""
    lines = [user_lists.tally(matches)]
    for outcome, rows in user_lists.needing_attention(matches).groupby("outcome"):
        names = [
            f"{row.query} ({row.note})" if row.note and len(rows) <= 50 else row.query
            for row in rows.itertuples()
        ]
        lines.append(f"{str(outcome).capitalize()}: {', '.join(names)}")
    return lines

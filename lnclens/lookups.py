"""Questions about genes and terms that are in the atlas."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd

from core.atlas.load import Atlas, open_atlas
from core.dataset import LNCRNA
from core.errors import InputError
from core.queries import coverage, terms
from core.queries import functions as function_queries
from core.queries import names as gene_names
from core.queries import partners as partner_queries
from core.queries import similar as similar_queries
from core.queries.bounds import one_of, within
from core.queries.function_models import Settings, chosen_rank
from core.queries.rows import FUNCTION_COLUMNS, KINDS, PARTNER_COLUMNS

Folder = str | os.PathLike[str] | None
Names = str | Iterable[str]


def lookup(names: Names, *, atlas: Folder = None) -> pd.DataFrame:
    """What each name means. `status` is ok, ambiguous (a row per candidate) or unknown."""
    rows = gene_names.lookup(open_atlas(atlas), _listed(names))
    return rows[["query", "status", "gene_id", "symbol", "class", "matched_by", "note"]]


def partners(names: Names, *, kind: str | None = None, top: int = 10, atlas: Folder = None) -> pd.DataFrame:
    """Every known partner, then `top` predicted ones of each kind: protein, mirna, mrna or lncrna."""
    if kind is not None:
        one_of("The kind", kind, KINDS)

    def ask(opened: Atlas, gene: int) -> tuple[pd.DataFrame, list[str]]:
        rows = partner_queries.partners(opened, gene, [kind] if kind else KINDS, top)
        modelled = KINDS[:3] if opened.classes[gene] == LNCRNA else KINDS[3:]
        return rows[PARTNER_COLUMNS], [
            coverage.of_partners(opened, gene, k) for k in ([kind] if kind else modelled)
        ]

    return _for_each(names, top, atlas, ask)


def functions(
    names: Names, *, aspect: str = "bp", top: int = 10, plain: bool = False, atlas: Folder = None
) -> pd.DataFrame:
    """Known GO terms of one aspect (bp, mf or cc), then `top` predicted ones. `plain` uses MPrNMF alone."""

    def ask(opened: Atlas, gene: int) -> tuple[pd.DataFrame, list[str]]:
        rows = function_queries.functions(
            opened, gene, aspect, top, Settings(chosen_rank(opened), aspect) if plain else None
        )
        return rows[FUNCTION_COLUMNS + (["score"] if plain else [])], [
            function_queries.note(opened, gene, rows)
        ] if top else []

    return _for_each(names, top, atlas, ask)


def similar(names: Names, *, top: int = 10, atlas: Folder = None) -> pd.DataFrame:
    """The RNAs nearest in the rna2rna embedding, by cosine."""

    def ask(opened: Atlas, gene: int) -> tuple[pd.DataFrame, list[str]]:
        return similar_queries.similar(opened, gene, top)[similar_queries.COLUMNS], [
            similar_queries.note(opened, gene)
        ]

    return _for_each(names, top, atlas, ask)


def term(go_id: str, *, top: int = 50, atlas: Folder = None) -> pd.DataFrame:
    """The lncRNAs annotated with a GO term, then the `top` likeliest to have it."""
    check_top(top)
    opened = open_atlas(atlas)
    go_id = terms.term(opened, go_id).go_id
    rows = terms.lncrnas_of(opened, go_id, top)[terms.COLUMNS]
    return with_notes(rows, [terms.note(opened, go_id)])


def report(name: str, path: str | os.PathLike[str], *, atlas: Folder = None) -> None:
    """Writes a lncRNA's report, as one HTML file that needs nothing else."""
    from dashboard.export.report import html_report

    opened = open_atlas(atlas)
    page = html_report(opened, gene_names.find_lncrna(opened, name))
    try:
        Path(path).write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error


def check_top(top: int) -> None:
    within("top", top, (0, 100_000), whole=True)


def with_notes(table: pd.DataFrame, notes: Iterable[str]) -> pd.DataFrame:
    """What a reader must know of a table goes in its `attrs["notes"]`."""
    table = table.reset_index(drop=True)
    table.attrs = {"notes": [note for note in dict.fromkeys(notes) if note]}
    return table


def _listed(names: Names) -> list[str]:
    listed = [names] if isinstance(names, str) else list(names)
    if not listed:
        raise InputError("No name was given. Give one, such as NEAT1.")
    return listed


def _for_each(
    names: Names, top: int, atlas: Folder, ask: Callable[[Atlas, int], tuple[pd.DataFrame, list[str]]]
) -> pd.DataFrame:
    check_top(top)
    opened, listed, tables, notes = open_atlas(atlas), _listed(names), [], []
    for name, gene in zip(listed, gene_names.find_all(opened, listed), strict=True):
        rows, remarks = ask(opened, gene)
        tables.append(rows.assign(query=name))
        notes += [f"{name}: {remark}" if remark.startswith("Not ") else remark for remark in remarks]
    return with_notes(pd.concat(tables), notes)

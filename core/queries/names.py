"""What a name means."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.dataset import LNCRNA, OTHER
from core.errors import InputError
from core.genes import Names, normalise, symbols_behind_date

_FOREIGN = {
    r"ENSMUS[GTP]\d+|MGI:\d+|MMU-.+": "a mouse identifier",
    r"ENSRNO[GTP]\d+|RNO-.+": "a rat identifier",
    r"ENS[A-Z]{3}[GTP]\d+": "an identifier from another species",
}
_SUGGESTED_FOR_AT_MOST = 50


@per_atlas
def _index(atlas: Atlas) -> Names:
    return Names(atlas.genes, atlas.table("tables/names"))


@per_atlas
def _transcripts_used(atlas: Atlas) -> Names:
    """The transcripts that pages name, which an atlas keeps even without their sequences."""
    used = atlas.table("transcripts/used") if atlas.has("transcripts/used") else atlas.data.sequences
    return Names(
        atlas.genes, pd.DataFrame({"key": normalise(used.transcript_id), "gene": used.gene.to_numpy()})
    )


def resolve(atlas: Atlas, names: Iterable[str]) -> pd.DataFrame:
    """A row for each `position` in `names` and each `gene` that it can mean (-1 for none).

    `status` is ok, ambiguous or unknown, and `matched_by` the kind of name.
    """
    queries = pd.Series([str(name).strip() for name in names], dtype="str")
    found = _index(atlas).candidates(queries).astype({"kind": "str"})
    unmatched = queries[~queries.index.isin(found.position)]
    for guessed, index, kind in (
        (symbols_behind_date(unmatched), _index, "excel_date"),
        (unmatched[unmatched.str.match("(?i)ENST|[NX][MR]_")], _transcripts_used, "transcript"),
    ):
        if len(guessed):
            guesses = index(atlas).candidates(guessed)
            guesses = guesses.assign(position=guessed.index[guesses.position], kind=kind)
            found = pd.concat([found, guesses.drop_duplicates(["position", "gene"])])
    rows = queries.rename("query").rename_axis("position").reset_index().merge(found, how="left")
    several = rows.duplicated("position", keep=False)
    return rows[["position", "query"]].assign(
        status=np.select([rows.gene.isna(), several], ["unknown", "ambiguous"], "ok"),
        gene=rows.gene.fillna(-1).astype(int),
        matched_by=rows.kind.fillna(""),
    )


def lookup(atlas: Atlas, names: Iterable[str]) -> pd.DataFrame:
    """`resolve`, with each gene described, and a `note` on whatever needs the user's eye."""
    rows = resolve(atlas, names)
    genes = atlas.genes[["gene_id", "symbol", "class", "biotype"]].reindex(rows.gene, fill_value="")
    rows = pd.concat([rows, genes.reset_index(drop=True)], axis=1).assign(note="")
    other = rows["class"] == OTHER
    rows.loc[other, "note"] = (
        "a gene of the class " + rows.biotype[other] + ", which the atlas does not cover"
    )
    rows.loc[rows.matched_by == "excel_date", "note"] = "a symbol that a spreadsheet turned into a date"
    unknown = rows.status == "unknown"
    suggest = unknown.sum() <= _SUGGESTED_FOR_AT_MOST
    rows.loc[unknown, "note"] = [_why_unknown(atlas, name, suggest) for name in rows["query"][unknown]]
    return rows


def find(atlas: Atlas, name: str) -> int:
    """The one gene with a page that a name means. Otherwise, an error that says what to type."""
    # Links and clicks give a gene's address, which needs no search.
    addressed = np.flatnonzero(addresses(atlas) == name)
    if len(addressed) and atlas.classes[addressed[0]] != OTHER:
        return int(addressed[0])
    rows = lookup(atlas, [name])
    first = rows.iloc[0]
    if first.status == "unknown":
        raise InputError(f"'{first['query'][:80]}' is {first.note}.")
    if first.status == "ambiguous":
        choices = " or ".join(f"{atlas.labels[row.gene]} ({row.gene_id})" for row in rows.itertuples())
        raise InputError(f"'{first['query']}' can mean {choices}. Give one of these ids.")
    if first["class"] == OTHER:
        raise InputError(
            f"{atlas.labels[first.gene]} is {first.note}. Give a lncRNA, a mature miRNA or a coding gene."
        )
    return int(first.gene)


def find_all(atlas: Atlas, names: list[str]) -> list[int]:
    """`find` for many names, in one search."""
    rows = resolve(atlas, names)
    for name in rows["query"][(rows.status != "ok") | (atlas.classes[rows.gene] == OTHER)]:
        find(atlas, name)
    return rows.gene.tolist()


def find_lncrna(atlas: Atlas, name: str) -> int:
    gene = find(atlas, name)
    if atlas.classes[gene] != LNCRNA:
        raise InputError(f"{atlas.labels[gene]} is not a lncRNA. Give a lncRNA, such as NEAT1.")
    return gene


def _why_unknown(atlas: Atlas, name: str, suggest: bool) -> str:
    for pattern, what in _FOREIGN.items():
        if re.fullmatch(pattern, name.upper().split(".")[0]):
            return f"{what}; give the human orthologue"
    alike = atlas.labels[similar_names(atlas, name) if suggest else []]
    return "not in the atlas" + (
        f"; try {', '.join(alike)}" if len(alike) else "; check the spelling, or give an Ensembl id"
    )


@per_atlas
def _spoken_names(atlas: Atlas) -> pd.DataFrame:
    """The names that people type, of the genes that have a page, in alphabetical order."""
    table = _index(atlas).table
    table = table[table.kind.isin(["gene_id", "symbol", "mirna_without_arm", "alias"])]
    table = table[atlas.classes[table.gene] != OTHER]
    return table.astype({"key": object}).reset_index(drop=True)


def similar_names(atlas: Atlas, name: str, limit: int = 3) -> list[int]:
    """Genes with a name that is a typing slip away."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    names, key = _spoken_names(atlas), normalise([name[:40]])[0]
    slips = 1 + (len(key) > 5)
    hits = process.extract(key, names.key.to_numpy(), scorer=OSA.distance, score_cutoff=slips, limit=200)
    rows = names.take([place for _, _, place in hits]).assign(distance=[distance for _, distance, _ in hits])
    return _best_first(atlas, rows, limit).gene.tolist()


def completions(atlas: Atlas, text: str, limit: int = 7, *, lncrnas_only: bool = False) -> pd.DataFrame:
    """Each `gene` that `text` means (`exact`), or starts the name (`key`) of, or else nearly spells."""
    names, key = _spoken_names(atlas), normalise([text])[0]
    first, last = names.key.to_numpy().searchsorted([key, key + "\uffff"])
    starting = names[first:last]
    exact = resolve(atlas, [text]).query("gene >= 0").assign(key=key, kind="symbol", distance=-1)
    rows = pd.concat([exact, starting.assign(distance=(starting.kind == "alias").astype(int))])
    if rows.empty:
        rows = pd.DataFrame(
            {"gene": np.array(similar_names(atlas, text, limit), int), "key": "", "kind": "", "distance": 1}
        )
    rows = rows[(atlas.classes[rows.gene] == LNCRNA) | (not lncrnas_only)]
    return _best_first(atlas, rows, limit).assign(exact=lambda best: best.distance < 0)


def _best_first(atlas: Atlas, rows: pd.DataFrame, limit: int) -> pd.DataFrame:
    papers = atlas.genes.papers.to_numpy(float, na_value=0)[rows.gene]
    order = np.lexsort((-papers, atlas.classes[rows.gene] != LNCRNA, rows.kind == "alias", rows.distance))
    return rows.take(order).drop_duplicates("gene").head(limit)


@per_atlas
def addresses(atlas: Atlas) -> np.ndarray:
    """For each gene, a name that means only it: its symbol if that does, or else its id."""
    symbols = atlas.genes.symbol
    unique = (symbols != "") & ~symbols.str.upper().duplicated(keep=False) & ~symbols.str.contains("/")
    return symbols.where(unique, atlas.genes.gene_id).to_numpy(object)

"""Reads a recipe's files into the tidy tables, and counts what matched."""

import csv
import tarfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd

from core.dataset import COLUMNS, LNCRNA, OTHER, tidy
from core.errors import LnclensError, SourceError
from core.genes import Names, name_table, normalise
from core.progress import Progress, silent
from core.sources import catalogue, facts, fasta, obo
from core.sources.disease_ontology import Diseases
from core.sources.download import set_aside_download
from core.sources.recipe import Recipe, Source

_GENE_COLUMNS = ("gene", "regulator", "target")
_EVIDENCE = ("sequences", "expression", "interactions", "annotations")
_UNREADABLE = (
    LnclensError,
    OSError,
    EOFError,
    ValueError,
    csv.Error,
    zlib.error,
    zipfile.BadZipFile,
    tarfile.TarError,
)
_BY_ID = {
    "genes": catalogue.read_genes,
    "mirnas": fasta.read_mirnas,
    "sequences": fasta.read_sequences,
    "aliases": catalogue.read_aliases,
}
_BY_NAME = {
    "proteins": fasta.read_proteins,
    "expression": facts.read_expression,
    "top_tissues": facts.read_top_tissues,
    "interactions": facts.read_interactions,
    "annotations": facts.read_annotations,
    "families": facts.read_families,
    "diseases": facts.read_diseases,
    "gene_sets": facts.read_gene_sets,
}


def assemble(
    recipe: Recipe, files: Mapping[str, Path], progress: Progress = silent
) -> dict[str, pd.DataFrame]:
    """Every tidy table, and `matched`: each source's rows that were `matched` and `dropped`."""
    return _Assembly(recipe, files, progress).run()


class _Assembly:
    def __init__(self, recipe: Recipe, files: Mapping[str, Path], progress: Progress) -> None:
        self.recipe, self.files, self.progress = recipe, files, progress
        self.parts: dict[str, list[pd.DataFrame]] = defaultdict(list)
        self.counts: dict[str, tuple[int, int]] = {}

    def run(self) -> dict[str, pd.DataFrame]:
        genes = self._catalogue()
        names = Names(genes, name_table(genes, tidy("aliases", self.parts["aliases"])))
        self._facts(names, self._ontology(), self._diseases())
        tables = {name: _sorted(name, self.parts[name]) for name in COLUMNS if name != "genes"}
        tables["sequences"] = _longest(tables["sequences"])
        with_evidence = np.concatenate(
            [tables[name].filter(_GENE_COLUMNS).to_numpy().ravel() for name in _EVIDENCE]
        )
        modelled = genes.index.isin(with_evidence) & (genes["class"] != OTHER)
        matched = [(name, *counts) for name, counts in self.counts.items()]
        return tables | {
            "genes": genes.assign(modelled=modelled),
            "matched": pd.DataFrame(matched, columns=["source", "matched", "dropped"]),
        }

    def _holding(self, *kinds: str) -> list[Source]:
        return [source for source in self.recipe.sources if source.holds in kinds]

    @contextmanager
    def _reading(self, source: Source) -> Iterator[Path]:
        self.progress(len(self.counts) / len(self.recipe.sources), f"reading {source.name}")
        path = self.files[source.name]
        try:
            yield path
        except _UNREADABLE as error:
            raise self._failure(source, " ".join(str(error).split()).rstrip(".")) from error

    def _failure(self, source: Source, cause: str) -> SourceError:
        path = self.files[source.name]
        kept = set_aside_download(path)
        return SourceError(f"Cannot use {source.name} ({kept}): {cause}. {source.remedy(path)}")

    def _matched(self, source: Source, rows: pd.DataFrame) -> pd.DataFrame:
        kept = rows[(rows.filter(_GENE_COLUMNS).to_numpy() >= 0).all(axis=1)]
        if kept.empty:
            raise self._failure(
                source, f"none of its {len(rows):,} rows passes the filter and names a known gene"
            )
        self.counts[source.name] = (len(kept), len(rows) - len(kept))
        return kept.assign(source=source.name)

    def _catalogue(self) -> pd.DataFrame:
        read = []
        for source in self._holding(*_BY_ID):
            with self._reading(source) as path:
                read.append((source, _BY_ID[source.holds](path, source)))
        if not self._holding("genes"):
            raise SourceError('The recipe lists no genes. Add a source with holds = "genes".')
        sequenced = [rows.gene_id for source, rows in read if source.rna_class == LNCRNA]
        genes = catalogue.gene_table(
            [rows for source, rows in read if source.holds in ("genes", "mirnas")],
            pd.concat(sequenced or [pd.Series(dtype="str")]),
            self.recipe.lncrnas,
        )
        ids = pd.Index(genes.gene_id)
        for source, rows in read:
            rows = self._matched(source, rows.assign(gene=ids.get_indexer(normalise(rows.gene_id))))
            if "sequence" in rows:
                self.parts["sequences"].append(rows)
            if "alias" in rows:
                self.parts["aliases"].append(rows)
            if source.holds == "sequences":
                self.parts["aliases"].append(_transcript_aliases(rows))
        return genes

    def _ontology(self) -> dict[str, str]:
        current: dict[str, str] = {}
        for source in self._holding("ontology"):
            with self._reading(source) as path:
                terms, parents, ids = obo.read_ontology(path)
            self.parts["terms"].append(self._matched(source, terms))
            self.parts["term_parents"].append(parents.assign(source=source.name))
            current |= ids
        return current

    def _diseases(self) -> Diseases | None:
        for source in self._holding("disease_ontology"):
            with self._reading(source) as path:
                diseases = Diseases(path)
            self.counts[source.name] = (len(diseases), 0)
            return diseases
        return None

    def _facts(self, names: Names, current_terms: dict[str, str], diseases: Diseases | None) -> None:
        for source in self._holding(*_BY_NAME):
            with self._reading(source) as path:
                rows = _BY_NAME[source.holds](path, source, names)
            if source.holds == "annotations":
                rows["go_id"] = rows.go_id.map(current_terms)
                rows["gene"] = rows.gene.where(rows.go_id.notna(), -1)
            if source.holds == "diseases" and diseases:
                rows["disease"] = rows.disease.map(
                    {name: diseases.with_ancestors(name) for name in rows.disease.unique()}
                )
                rows["gene"] = rows.gene.where(rows.disease.map(bool), -1)
            rows = self._matched(source, rows)
            if source.holds == "diseases":
                rows = rows.explode("disease")
            if source.holds == "expression":
                rows = rows.melt(["gene", "source"], var_name="tissue", value_name="tpm")
                rows = rows[rows.tpm > 0].sort_values("tpm", ascending=False)
                rows = rows.drop_duplicates(["gene", "tissue"])
            self.parts["sequences" if source.holds == "proteins" else source.holds].append(rows)


def _sorted(name: str, parts: list[pd.DataFrame]) -> pd.DataFrame:
    table = tidy(name, parts).drop_duplicates()
    return table.sort_values(list(table.columns[:2]), kind="stable", ignore_index=True)


def _longest(sequences: pd.DataFrame) -> pd.DataFrame:
    by_length = sequences.sort_values("sequence", key=lambda s: -s.str.len(), kind="stable")
    return by_length.drop_duplicates(["gene", "region"]).sort_index().reset_index(drop=True)


def _transcript_aliases(records: pd.DataFrame) -> pd.DataFrame:
    prefix = records.transcript_id.str.extract(r"^(ENS[A-Z]*T|[NX][MR]_)")[0]
    kind = np.where(prefix.str.startswith("ENS"), "ensembl_transcript", "refseq")
    return records.assign(alias=records.transcript_id, kind=kind)[prefix.notna()]

"""Sequences, with GENCODE's, miRBase's or UniProt's headers."""

from pathlib import Path

import numpy as np
import pandas as pd
from Bio.SeqIO.FastaIO import SimpleFastaParser

from core.genes import Names
from core.sources.files import open_text
from core.sources.recipe import Source


def read_records(path: Path, *, having: str = "") -> pd.DataFrame:
    """`header` and `sequence`, of the records whose header has some text."""
    with open_text(path) as text:
        records = [
            (header, sequence.upper())
            for header, sequence in SimpleFastaParser(text)
            if having in f">{header}"
        ]
    return pd.DataFrame(records, columns=["header", "sequence"], dtype="str")


def read_sequences(path: Path, source: Source) -> pd.DataFrame:
    """Records headed `transcript id|gene id|...`."""
    records = read_records(path)
    ids = records.header.str.extract(r"^(?P<transcript_id>[^|]*)\|?(?P<gene_id>[^|]*)")
    return records.join(ids).assign(region=source.region)


def read_mirnas(path: Path, source: Source) -> pd.DataFrame:
    """One species' mature miRNAs, headed `name accession ...`. Each is a gene of the atlas."""
    records = read_records(path, having=f">{source.species or 'hsa'}-")
    ids = records.header.str.extract(r"^(?P<symbol>\S+)\s*(?P<gene_id>\S*)")
    bases = records.sequence.str.replace("U", "T")
    return ids.assign(transcript_id=ids.gene_id, biotype="mature miRNA", region="transcript", sequence=bases)


def read_proteins(path: Path, source: Source, names: Names) -> pd.DataFrame:
    """One species' UniProt records, headed `sp|accession|NAME_HUMAN ... GN=symbol`."""
    records = read_records(path, having=f"_{source.species or 'HUMAN'} ")
    accession, symbol = (
        records.header.str.extract(field)[0].fillna("") for field in (r"\|(\w+)\|", r" GN=(\S+)")
    )
    by_symbol = names.match(symbol, aliases=False)
    genes = np.where(by_symbol >= 0, by_symbol, names.match(accession))
    return records.assign(gene=genes, transcript_id=accession, region="protein")

"""Sequences, with GENCODE's or miRBase's headers."""

from pathlib import Path

import pandas as pd
from Bio.SeqIO.FastaIO import SimpleFastaParser

from core.sources.files import read_text
from core.sources.recipe import Source


def _records(path: Path) -> pd.DataFrame:
    records = pd.DataFrame(SimpleFastaParser(read_text(path)), columns=["header", "sequence"])
    return records.astype("str").assign(sequence=lambda rows: rows.sequence.str.upper())


def read_sequences(path: Path, source: Source) -> pd.DataFrame:
    """Records headed `transcript id|gene id|...`."""
    records = _records(path)
    fields = records.header.str.split("|")
    return records.assign(
        transcript_id=fields.str[0], gene_id=fields.str[1].fillna(""), region=source.region
    )


def read_mirnas(path: Path, source: Source) -> pd.DataFrame:
    """Mature miRNAs, headed `name accession ...`. Each is a gene of the atlas."""
    records = _records(path)
    fields = records.header.str.split()
    return records.assign(
        symbol=fields.str[0],
        gene_id=fields.str[1],
        transcript_id=fields.str[1],
        biotype="mature miRNA",
        region="transcript",
        sequence=records.sequence.str.replace("U", "T"),
    )

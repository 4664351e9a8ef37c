"""The genes of a GENCODE or Ensembl GTF file."""

import re
from pathlib import Path

import pandas as pd

from core.sources.files import open_text

_ATTRIBUTE = re.compile(r'(\w+) "([^"]*)"')


def read_gtf(path: Path) -> pd.DataFrame:
    genes = []
    with open_text(path) as text:
        for line in text:
            if "\tgene\t" in line:
                chromosome, _, _, start, end, _, _, _, attributes = line.split("\t")
                tags = dict(_ATTRIBUTE.findall(attributes))
                gene_id, name = tags.get("gene_id", ""), tags.get("gene_name", "")
                # GENCODE repeats the id where a gene has no symbol.
                symbol = "" if name == gene_id.split(".")[0] else name
                biotype = tags.get("gene_type", tags.get("gene_biotype", ""))
                genes.append((gene_id, symbol, biotype, chromosome.removeprefix("chr"), int(start), int(end)))
    return pd.DataFrame(genes, columns=["gene_id", "symbol", "biotype", "chromosome", "start", "end"])

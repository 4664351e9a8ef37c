"""Users' files at their usual size and at ten times it, drawn at random from real data."""

import numpy as np
import pandas as pd

from core.atlas.load import open_atlas
from core.sources.fasta import read_records


def write(folder, sources, times):
    """Returns the paths, and some lncRNAs' ids."""
    atlas, rng = open_atlas(), np.random.default_rng(times)
    lncrnas, coding = (atlas.ids[atlas.data.of_class(name)] for name in ("lncRNA", "mRNA"))
    paths = {
        name: folder / f"{name}{times}.{suffix}"
        for name, suffix in (
            ("table", "csv"),
            ("proteins", "txt"),
            ("fasta", "fa"),
            ("pairs", "tsv"),
            ("own", "tsv"),
        )
    }
    n = 6000 * times
    columns = {
        "baseMean": rng.lognormal(4, 2, n),
        "log2FoldChange": rng.normal(size=n),
        "pvalue": rng.random(n),
        "padj": rng.random(n),
    }
    pd.DataFrame(columns, rng.choice(atlas.ids, n, replace=False)).to_csv(paths["table"])
    paths["proteins"].write_text("\n".join(rng.choice(coding, 100 * times, replace=False)))
    records = read_records(sources / "sequences" / "human_lncrna.fa.gz").sample(
        100 * times, random_state=times
    )
    paths["fasta"].write_text(
        "".join(f">new{n}\n{bases[::-1]}\n" for n, bases in enumerate(records.sequence))
    )
    clip = pd.read_csv(sources / "networks" / "encori_hg19_rbp_lncrna.tsv.gz", sep="\t")[
        ["target_gene_ID", "node_gene_ID"]
    ]
    clip.columns = ["lncrna", "protein"]
    clip[clip.lncrna.isin(rng.choice(clip.lncrna.unique(), 500 * times, replace=False))].to_csv(
        paths["pairs"], sep="\t", index=False
    )
    clip.sample(50 * times, random_state=0).to_csv(paths["own"], sep="\t", index=False)
    return paths, list(rng.choice(lncrnas, times, replace=False))

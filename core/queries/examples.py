"""Inputs to try each task with, as a user would paste them. All come from open data."""

from core.atlas.load import Atlas
from core.dataset import LNCRNA
from core.paths import shipped
from core.queries.known import known_partners
from core.queries.names import addresses, resolve


def lncrnas(atlas: Atlas) -> list[int]:
    """A few well-known ones, if the atlas has them, or else its first."""
    rows = resolve(atlas, ["NEAT1", "MALAT1", "HOTAIR", "XIST", "NORAD", "HOTAIRM1"])
    return rows.gene[rows.status == "ok"].tolist() or atlas.data.of_class(LNCRNA)[:3].tolist()


def result_table(atlas: Atlas) -> str:
    """The significant rows of GEO GSE15573: blood cells in rheumatoid arthritis."""
    return (shipped("data") / "examples" / "rheumatoid_arthritis.csv").read_text(encoding="utf-8")


def liver_lncrnas(atlas: Atlas) -> str:
    top = atlas.data.top_tissues.sort_values("tpm").drop_duplicates("gene", keep="last")
    genes = top.gene[(top.tissue == "Liver") & (top.tpm >= 1) & (atlas.classes[top.gene] == LNCRNA)]
    return "\n".join(addresses(atlas)[genes])


def proteins(atlas: Atlas) -> str:
    """No real pull-down: the paraspeckle protein PSPC1's partners."""
    found = [known_partners(atlas, gene) for gene in resolve(atlas, ["PSPC1"]).query("gene >= 0").gene]
    return "\n".join(name for rows in found for name in addresses(atlas)[rows.gene[rows.kind == "protein"]])


def transcripts(atlas: Atlas) -> str:
    """Four mouse lncRNAs, which the atlas has not seen."""
    return (shipped("data") / "examples" / "mouse_lncrnas.fa").read_text(encoding="utf-8")


def pairs(atlas: Atlas) -> str:
    """The curated partners of a few lncRNAs, among them those that are not used as labels."""
    lines = ["lncRNA\tprotein"]
    for gene in lncrnas(atlas)[::2]:
        rows = known_partners(atlas, gene).query("kind == 'protein' and support == 'curated'")
        lines += [f"{addresses(atlas)[gene]}\t{name}" for name in addresses(atlas)[rows.gene]]
    return "\n".join(lines)


def gene_sets(atlas: Atlas) -> str:
    """The atlas's pathways for four large complexes, as GMT."""
    rows = atlas.data.gene_sets
    rows = rows[rows.term.str.contains("Ribosome|Oxidative phosphorylation|Spliceosome|Proteasome")]
    sets = rows.groupby(["term", "term_id"], observed=True).gene
    return "\n".join("\t".join([*names, *addresses(atlas)[genes]]) for names, genes in sets)

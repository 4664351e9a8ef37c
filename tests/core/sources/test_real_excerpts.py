"""`human.toml`'s readers on excerpts of the real downloads, matched against the bundled atlas's genes."""

import pytest

from core.genes import Names
from core.sources import catalogue, facts, fasta, obo
from core.sources.recipe import read_recipe
from tests.support.small_atlas import HUMAN

SOURCES = {source.name: source for source in read_recipe(HUMAN).sources}


@pytest.fixture
def read(shared, atlas):
    def with_reader(reader, source, file, *, matched=True):
        names = [Names(atlas.genes, atlas.table("tables/names"))] if matched else []
        return reader(shared / "format-samples" / file, SOURCES[source], *names)

    return with_reader


def test_gencode(read):
    genes = read(catalogue.read_genes, "GENCODE genes", "gencode.v43.sample.gtf.gz", matched=False)
    assert (len(genes), (genes.biotype == "lncRNA").sum(), genes.chromosome[0]) == (50, 27, "20")
    for file in ("gencode.v34.lncRNA_transcripts.sample.fa", "gencode.v34.pc_transcripts.sample.fa"):
        records = read(fasta.read_sequences, "GENCODE lncRNAs", file, matched=False)
        assert len(records) == 25 and records.gene_id.str.startswith("ENSG").all()
        assert (records.header.str.split("|").str[6].astype(int) == records.sequence.str.len()).all()


def test_hgnc(read):
    aliases = read(catalogue.read_aliases, "HGNC names", "hgnc_complete_set.sample.txt", matched=False)
    assert (
        set(aliases.kind) == {"alias", "entrez", "refseq", "uniprot"}
        and not aliases.alias.str.contains('[|"]').any()
    )
    groups = read(facts.read_families, "HGNC gene groups", "hgnc_complete_set.sample.txt")
    assert groups.family.str.isdigit().all() and (groups.gene >= 0).mean() > 0.9


def test_mirbase_and_uniprot_keep_human_records(read):
    mirnas = read(fasta.read_mirnas, "miRBase", "mirbase_mature.sample.fa", matched=False)
    assert len(mirnas) == 130 and not mirnas.sequence.str.contains("U").any()
    proteins = read(fasta.read_proteins, "UniProt", "uniprot.sample.fasta")
    assert len(proteins) == 3 and (proteins.gene >= 0).all()


@pytest.mark.parametrize(
    ("source", "file", "rows", "kind"),
    [
        ("miRTarBase", "miRTarBase_SE_WR.sample.csv", range(280, 291), "miRNA-mRNA"),
        ("miRTarBase", "miRTarBase_MTI.sample.xlsx", range(1, 11), "miRNA-mRNA"),
        ("ENCORI miRNA CLIP", "encori_hg38_miRNATarget.sample.txt", range(1, 9), "miRNA-mRNA"),
        ("BioGRID proteins", "biogrid.tab3.sample.txt", range(16, 17), "protein-protein"),
        ("BioGRID RNA", "biogrid.tab3.sample.txt", range(1, 2), "protein-lncRNA"),
    ],
)
def test_interactions(read, source, file, rows, kind):
    pairs = read(facts.read_interactions, source, file)
    assert len(pairs) in rows and ((pairs.regulator >= 0) & (pairs.target >= 0)).mean() > 0.8
    assert pairs.kind.mode()[0] == kind and ("ENCORI" in source or (pairs.pmid > 0).all())


def test_gtex_go_and_reactome(read, shared):
    assert read(facts.read_expression, "GTEx", "GTEx_v7_gene_median_tpm.sample.gct").shape == (1, 53 + 1)
    annotations = read(facts.read_annotations, "GO annotations", "goa_human.sample.gaf")
    assert len(annotations) == 259 and annotations.go_id.str.fullmatch(r"GO:\d{7}").all()
    terms, _, current = obo.read_ontology(shared / "format-samples" / "go-basic.sample.obo")
    assert 40 < len(terms) <= 60 and len(current) > len(terms)
    sets = read(facts.read_gene_sets, "Reactome", "ReactomePathways.sample.gmt")
    assert sets.term_id.nunique() == 100 and 0.9 < (sets.gene >= 0).mean() < 1


@pytest.mark.parametrize(
    ("source", "file"),
    [
        ("DISEASES", "human_disease_knowledge_filtered.sample.tsv"),
        ("LncRNADisease", "lncrnadisease_v2_experimental.sample.xlsx"),
        ("HMDD", "hmdd_v3.2_alldata.sample.xlsx"),
    ],
)
def test_diseases(read, source, file):
    rows = read(facts.read_diseases, source, file)
    assert (rows.gene >= 0).sum() >= 5 and (rows.disease != "").all()

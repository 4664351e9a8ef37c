"""A small made-up genome, written in the layouts of the databases in `human.toml`.

Its genes fall into modules that share expression, terms and partners, so there is something to learn.
"""

import gzip
import io
import tarfile
import zipfile

import numpy as np
import pandas as pd

MODULES, N_CODING, N_LNCRNAS, N_MIRNAS, N_BINDERS = 6, 240, 120, 18, 12
CODING = [(f"ENSG{i:011}", f"COD{i}") for i in range(N_CODING)]
LNCRNAS = [(f"ENSG{1000 + i:011}", f"LNC{i}") for i in range(N_LNCRNAS)]
MIRNAS = [(f"MIMAT{i:07}", f"hsa-miR-{100 + i // 2}-{'53'[i % 2]}p") for i in range(N_MIRNAS)]
HUMAN = "Homo sapiens"


def _table(rows, header=None, separator="\t"):
    lines = [separator.join(map(str, row)) for row in ([header.split(",")] if header else []) + list(rows)]
    return ("\n".join(lines) + "\n").encode()


def _zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, content)
    return packed.getvalue()


def _tarred(name, content):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def _term(number):
    return f"GO:{9000000 + number}"


def files():
    """Each download's bytes, by its file name."""
    rng = np.random.default_rng(0)
    return _annotation(rng) | _sequences_and_mirnas(rng) | _ontologies() | _interactions(rng)


def _annotation(rng):
    genes = [(*g, i, "protein_coding") for i, g in enumerate(CODING)] + [
        (*g, i, "lncRNA") for i, g in enumerate(LNCRNAS)
    ]
    gtf = [
        (
            f"chr{1 + i % 2}",
            "HAVANA",
            feature,
            1 + 50_000 * i + 7000 * (kind == "lncRNA"),
            9000 + 50_000 * i,
            ".",
            "+",
            ".",
            f'gene_id "{id_}.3"; gene_type "{kind}"; gene_name "{id_ if name == "LNC119" else name}"; level '
            "2;",
        )
        for id_, name, i, kind in genes
        for feature in ("gene", "exon")
    ]
    hgnc = [
        (
            name,
            f"the gene {name}",
            f'"NICK{name}|OLD{name}"',
            "",
            f'"{i % MODULES}|{10 + i // 2}"',
            5000 + n,
            id_,
            "",
            f"P{n:05}",
        )
        for n, (id_, name, i, _) in enumerate(genes[:-1])
    ]
    levels = [
        (
            f"{id_}.3",
            name,
            *np.round(rng.lognormal(0, 0.4, 12) * (1 + 30 * (np.arange(12) // 2 == i % MODULES)), 2),
        )
        for id_, name, i, _ in genes
    ]
    return {
        "gencode.v47.annotation.gtf.gz": gzip.compress(b"##format: gtf\n" + _table(gtf)),
        "hgnc_complete_set.txt": _table(
            hgnc,
            "symbol,name,alias_symbol,prev_symbol,gene_group_id,entrez_id,ensembl_gene_id,refseq_accession,uniprot_ids",
        ),
        "GTEx_Analysis_2017-06-05_v8_RNASeQCv1.1.9_gene_median_tpm.gct.gz": gzip.compress(
            b"#1.2\n360\t12\n"
            + _table(levels, "Name,Description," + ",".join(f"Tissue {t}" for t in range(12)))
        ),
    }


def _sequences_and_mirnas(rng):
    def random(length, letters="ACGT"):
        return "".join(rng.choice(list(letters), length))

    mature = [random(22) for _ in MIRNAS]
    sites = [mirna[1:8][::-1].translate(str.maketrans("ACGT", "TGCA")) + "A" for mirna in mature]
    bound = [(i, m) for i in range(N_LNCRNAS) for m in rng.choice(N_MIRNAS, 4, replace=False)]
    lncrnas = "".join(
        f">ENST{i:011}.1|{id_}.3|-|-|{name}-201|{name}|9|"
        f"\n{random(300)}{''.join(sites[m] + random(40) for j, m in bound if j == i)}\n"
        f">ENST{500 + i:011}.1|{id_}.3|-|-|{name}-202|{name}|9|\n{random(210)}\n"
        for i, (id_, name) in enumerate(LNCRNAS)
    )
    mrnas = "".join(
        f">ENST{1000 + i:011}.1|{id_}.3|-|\n{random(400)}\n" for i, (id_, _) in enumerate(CODING[::2])
    )
    proteins = "".join(
        f">sp|P{i:05}|{name}_{species} A protein OS=x GN={name} PE=1\n{random(90, 'ACDEFGHIKLMNPQRSTVWY')}\n"
        for i, (_, name) in enumerate(CODING[:30])
        for species in ("HUMAN", "MOUSE")
    )
    mirbase = "".join(
        f">{name} {id_} {HUMAN}\n{bases.replace('T', 'U')}\n"
        for (id_, name), bases in zip(MIRNAS, mature, strict=True)
    )
    return {
        "gencode.v47.lncRNA_transcripts.fa.gz": gzip.compress(lncrnas.encode()),
        "gencode.v47.pc_transcripts.fa.gz": gzip.compress(mrnas.encode()),
        "uniprot_sprot.fasta.gz": gzip.compress(proteins.encode()),
        "mature.fa": (
            ">mmu-miR-100-5p MIMAT9000000 Mus musculus\nUGAGGUAGUAGGUUGUAUAGUU\n" + mirbase
        ).encode(),
        "encori_mirna_lncrna.tsv": b" #please cite:\n#a paper\n"
        + _table([(MIRNAS[m][0], LNCRNAS[i][0], 2) for i, m in bound], "miRNAid,geneID,clipExpNum"),
    }


def _ontologies():
    stanzas = [
        ("GO:0008150", "biological_process", "biological_process", ""),
        ("GO:0003674", "molecular_function", "molecular_function", ""),
    ]
    stanzas += [("GO:0003723", "RNA binding", "molecular_function", "is_a: GO:0003674\n")]
    stanzas += [(_term(n), f"wide process {n}", "biological_process", "is_a: GO:0008150\n") for n in range(2)]
    stanzas += [
        (
            _term(10 + m),
            f"process {m}",
            "biological_process",
            f"alt_id: {_term(20 + m)}\nis_a: {_term(m % 2)}\n",
        )
        for m in range(MODULES)
    ]
    obo = "format-version: 1.2\nontology: go\n" + "".join(
        "\n[Term]\nid: {}\nname: {}\nnamespace: {}\n{}".format(*s) for s in stanzas
    )
    terms = [
        (name, "involved_in", _term(10 + 10 * (i % 4 == 0) + i % MODULES))
        for i, (_, name) in enumerate(CODING)
    ]
    terms += [(name, "enables", "GO:0003723") for _, name in CODING[:30]] + [
        ("COD1", "NOT|involved_in", _term(12))
    ]
    gaf = [
        (
            "UniProtKB",
            "-",
            name,
            qualifier,
            term,
            "PMID:1",
            "IDA",
            "",
            "P",
            "",
            "",
            "protein",
            "taxon:9606",
            2020,
            "x",
            "",
            "",
        )
        for name, qualifier, term in terms
    ]
    sets = [(f"Pathway {m}", f"R-HSA-{m}", *(name for _, name in CODING[m::MODULES])) for m in range(MODULES)]
    doid = "format-version: 1.2\nontology: doid\n" + "".join(
        f'\n[Term]\nid: DOID:{d}\nname: organ{d} carcinoma\nsynonym: "organ{d} cancer" EXACT []\n'
        for d in range(24)
    )
    return {
        "go-basic.obo": obo.encode(),
        "goa_human.gaf.gz": gzip.compress(b"!gaf-version: 2.2\n" + _table(gaf)),
        "ReactomePathways.gmt.zip": _zipped("ReactomePathways.gmt", _table(sets)),
        "KEGG_2021_Human.gmt": _table((name, "", *genes) for name, _, *genes in sets),
        "doid.obo": doid.encode(),
        "human_disease_knowledge_filtered.tsv": _table(
            ("-", name, f"DOID:{i % 24}", "x", "x", "CURATED", 4) for i, (_, name) in enumerate(CODING)
        ),
        "website_alldata.tsv": _table(
            [(f"LNC{i}", "LncRNA", HUMAN, f"Organ{i} Neoplasms") for i in range(24)]
            + [("LNC50", "LncRNA", "Mus musculus", "Organ1 Neoplasms")],
            "ncRNA Symbol,ncRNA Category,Species,Disease Name",
        ),
        "alldata_v4.txt": _table(
            [("x", 1, "hsa-mir-100", "Carcinoma, Organ3", "x")] * 2, "code,PMID,miRNA,disease,description"
        ),
    }


def _interactions(rng):
    clip = [
        (CODING[p][1], LNCRNAS[i][0], 3)
        for i in range(N_LNCRNAS)
        for p in range(N_BINDERS)
        if rng.random() < (0.9 if p % MODULES == i % MODULES else 0.1)
    ]
    biogrid = [
        (
            5000 + i,
            5000 + (i + MODULES) % N_CODING,
            "-",
            "-",
            "Two-hybrid",
            "physical",
            "PUBMED:7",
            9606,
            9606,
            "High Throughput",
        )
        for i in range(N_CODING)
    ]
    biogrid += [
        (
            "-",
            "-",
            f"COD{p}",
            f"LNC{i}",
            "Affinity Capture-RNA",
            "physical",
            "PUBMED:8",
            9606,
            9606,
            "Low Throughput",
        )
        for i in range(30)
        for p in (12 + i % 6, 18 + i % 5)
    ]
    biogrid += [
        ("-", "-", "COD200", "LNC1", "Two-hybrid", "physical", "PUBMED:9", 9606, 9606, "Low Throughput")
    ]
    biogrid += [
        ("-", "-", "COD201", "LNC1", "Protein-RNA", "physical", "PUBMED:9", 10090, 10090, "Low Throughput")
    ]
    targets = [
        (name, HUMAN, "x", 5000 + g, HUMAN, "Functional MTI", 123)
        for _, name in MIRNAS
        for g in rng.choice(N_CODING, 8)
    ]
    regulation = [
        (name, f"COD{g}", "regulation", "lncRNA", id_, "NA", 456)
        for i, (id_, name) in enumerate(LNCRNAS[:50])
        for g in (i, rng.integers(10))
    ]
    workbook = io.BytesIO()
    pd.DataFrame(
        {
            "Ensembl_ID": ["NA"],
            "LncRNA_official_symbol": ["LNC60"],
            "Target_official_symbol": ["COD60"],
            "Species": [HUMAN],
        }
    ).to_excel(workbook, index=False)
    return {
        "encori_protein_lncrna.tsv": b"#please cite\n" + _table(clip, "RBP,geneID,totalClipExpNum"),
        "BIOGRID-ALL-LATEST.tab3.zip": _zipped(
            "BIOGRID-ALL.tab3.txt",
            _table(
                biogrid,
                "#Entrez Gene Interactor A,Entrez Gene Interactor B,Official Symbol Interactor A,Official "
                "Symbol Interactor B,"
                "Experimental System,Experimental System Type,Publication Source,Organism ID Interactor "
                "A,Organism ID Interactor B,Throughput",
            ),
        ),
        "hsa_MTI.csv": _table(
            targets,
            "miRNA,Species (miRNA),Target Gene,Target Gene (Entrez ID),Species (Target Gene),Support "
            "Type,References (PMID)",
            ",",
        ),
        # A ZIP named .gz, as NPInter is reported to serve.
        "interaction_NPInterv5.txt.gz": _zipped(
            "npinter.txt",
            _table(
                [("LNC40", "COD25", "P00025", "not a PubMed id", HUMAN, "RNA-Protein", "Literature mining")],
                "ncName,tarName,tarID,reference,organism,level,datasource",
            ),
        ),
        "lncbase_v2_exp_data.tar.gz": _tarred(
            "LncBasev2_download.csv",
            _table(
                [
                    (
                        LNCRNAS[0][0],
                        "LNC0",
                        MIRNAS[0][1],
                        "Homo Sapiens",
                        "Luciferase Reporter Assay",
                        "POSITIVE",
                    )
                ],
                "geneId,geneName,mirna,species,method,positive_negative",
            ),
        ),
        "lncRNA_target_from_low_throughput_experiments.xlsx": workbook.getvalue(),
        "lnctard2.0.zip": _zipped(
            "lnctard2.0.txt",
            _table(
                regulation,
                "Regulator,Target,regulatoryType,RegulatorType,RegulatorEnsembleID,TargetEnsembleID,PubMedID",
            )
            + b'"\xa6\xc2\tx\tx\tx\tx\tx\tx\n',
        ),
    }

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.inputs.expression import read_expression
from core.inputs.fasta import read_proteins, read_transcripts
from core.inputs.files import UserFile
from core.inputs.gene_table import read_genes
from core.inputs.gmt import read_gmt
from core.inputs.pairs import read_pairs


def file(text):
    return UserFile("mine", text.encode())


@pytest.mark.parametrize(
    "text",
    [
        ">a one\nACGTN\n>b\nGGCC\n",
        "\ufeff>a\r\nacg\r\n\r\nun\r\n  >b\r\n1 gg cc",
        "From the lab\n; note\n>a\nACGUN\n>b\nGGCC",
    ],
)
def test_fasta_reads_the_same_however_it_was_saved(text):
    assert read_transcripts(file(text)) == {"a": "ACGTN", "b": "GGCC"}


def test_a_bare_sequence_is_one_record():
    assert read_transcripts(file("acgu\nACGU\n")) == {"sequence": "ACGTACGT"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (">p53\nMEEPQSDPSVEPPLSQETF", "'p53', that looks like a protein"),
        (">a\nACGT\n>a\nGGCC", "2 records headed 'a'"),
        (">a\n>b\nACGT", "'a', with no sequence"),
        ("@read\nACGT\n+\nIIII", "FASTQ"),
        ("ACGT" * 10 + "\n>a\nACGT", "before its first header"),
        (">a\nA\n>b\nC\n>c\nG", "over 2 sequences"),
        (">long\n" + "A" * 101, "'long', of over 100 bases"),
    ],
)
def test_bad_fasta_is_refused_by_record(text, message):
    with pytest.raises(InputError, match=message):
        read_transcripts(file(text), most=2, longest=100)


def test_rna_given_as_protein_is_refused():
    with pytest.raises(InputError, match="'x', that is not a protein"):
        read_proteins(file(">x\n" + "ACGT" * 10))


PAIRS = "L1,P1\nL2,P1\nL2,P2\nL3,P2\n"


@pytest.mark.parametrize(
    "text",
    [
        PAIRS,
        "lncRNA,protein\n" + PAIRS + "l2,p1\n\n",
        "Our screen\n\nbinder;thing\n" + PAIRS.replace(",", ";"),
        "RBP\tlncRNA\nP1\tL1\nP1\tL2\nP2\tL2\nP2\tL3",
        ",lncrna,protein,score\n0,L1,P1,.5\n1,L2,P1,.5\n2,L2,P2,.5\n3,L3,P2,.5",
        PAIRS.replace(",", "  "),
    ],
)
def test_pairs_read_the_same_however_they_were_saved(text):
    assert read_pairs(file(text)).to_numpy().tolist() == [line.split(",") for line in PAIRS.split()]


def test_numbered_names_are_no_header():
    assert len(read_pairs(file("lncRNA1,protein1\nlncRNA2,protein1\n"))) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("L1\nL2\n", "one column of names"),
        ("L1,P1\nL2,\nL3,P1\n", "line 2"),
        ("lncrna,protein,label\nL1,P1,1\nL2,P1,0\n", "0 or 1 under label"),
    ],
)
def test_unclear_pairs_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_pairs(file(text))


@pytest.mark.parametrize(
    "text",
    ["id,a,b\nL1,1500.5,0\nL2,NA,2.25\n", "a;b\nL1;1.500,5;0\nL2;;2,25\n", "L1\t1,500.5\t0\nL2\t0\t2.25\n"],
)
def test_expression_reads_the_same_however_it_was_saved(text):
    assert read_expression(file(text)).T.to_dict("list") == {"L1": [1500.5, 0], "L2": [0, 2.25]}


def test_a_comma_that_could_mean_two_things_is_refused():
    with pytest.raises(InputError, match=r"line 2.*decimals or thousands"):
        read_expression(file("id\ta\nL1\t1,500\nL2\t2,250\n"))


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_gmt(separator):
    rows = read_gmt(file("My sets\nset one|na|A|B|C\n\nset two||B\n".replace("|", separator)))
    assert rows.groupby("term").name.agg(list).to_dict() == {"set one": ["A", "B", "C"], "set two": ["B"]}


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from(["gene", "padj", "NEAT1", "ACGT", "NA", "1", "0.5", "0,5", "é", *',;\t\n\n\n >"#|']),
        max_size=25,
    ).map("".join)
)
def test_no_text_crashes_a_reader(text):
    readers = [
        read_transcripts,
        read_pairs,
        read_expression,
        read_gmt,
        lambda given: read_genes(given, lambda names: np.array([n == "NEAT1" for n in names], bool)).is_hit,
    ]
    for reader in readers:
        with contextlib.suppress(InputError):
            assert reader(file(text)) is not None

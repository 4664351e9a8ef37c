import gzip
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from core.errors import InputError
from core.inputs.files import LARGEST_FILE, MOST_ROWS, UserFile
from core.inputs.gene_table import Choices
from core.queries import user_lists

TABLE = """gene,baseMean,log2FoldChange,pvalue,padj
NEAT1,1200.5,2.5,1e-08,2.5e-06
MALAT1,30000.25,-0.4,0.001,0.01
TP53,800.5,0.1,0.5,0.8
XIST,0.5,1.5,0.01,NA
H19,55.5,-3.25,0.0001,0.002
"""


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.fixture
def hits(atlas):
    def read(content, choices=None):
        file = UserFile.from_bytes("mine", content if isinstance(content, bytes) else content.encode())
        found = user_lists.hits(atlas, file, choices)
        return list(atlas.labels[found.genes]), None if found.background is None else len(found.background)

    return read


CELLS = [line.split(",") for line in TABLE.splitlines()]
FORMS = {
    "plain": TABLE,
    "tabs and CRLF": TABLE.replace(",", "\t").replace("\n", "\r\n"),
    "semicolons and decimal commas": TABLE.replace(",", ";").replace(".", ","),
    "BOM": "\ufeff" + TABLE,
    "UTF-16": TABLE.replace(",", "\t").encode("utf-16"),
    "Windows-1252 title": ("Résultats, jour 3\n\n" + TABLE).encode("cp1252"),
    "empty rows": TABLE.replace("\n", "\n,,,,\n\n"),
    "R's unnamed column": TABLE.replace("gene", '""'),
    "R's short header": TABLE.replace("gene,", "").replace(",", " "),
    "row numbers": "".join(f"{n or ''},{line}\n" for n, line in enumerate(TABLE.splitlines())),
    "edgeR": TABLE.replace("log2FoldChange,pvalue,padj", "logFC,PValue,FDR"),
    "limma": TABLE.replace("log2FoldChange,pvalue,padj", "logFC,P.Value,adj.P.Val"),
    "lower case": TABLE.lower(),
    "gzip": gzip.compress(TABLE.encode()),
    "xlsx with a notes sheet": workbook([["Made on Monday"]], [["Table S1"], [], *CELLS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(hits, form):
    assert hits(FORMS[form]) == (["NEAT1", "MALAT1", "H19"], 4)


def test_columns_and_cut_offs_can_be_chosen(hits):
    assert hits(TABLE, Choices(p_column="PVALUE", fold_cutoff=1)) == (["NEAT1", "XIST", "H19"], 5)
    with pytest.raises(InputError, match=r"no column 'q'.*padj"):
        hits(TABLE, Choices(p_column="q"))


def test_a_table_of_hits_alone_is_no_background(hits):
    assert hits(TABLE.replace("0.5,0.8", "0.001,0.04"))[1] is None


@pytest.mark.parametrize(
    "text",
    [
        "NEAT1\nMALAT1\nH19",
        "Gene symbol\n neat1 \n\nNEAT2\nH19\nNEAT1\n",
        "My set of cell genes\nNEAT1\nMALAT1\nH19",
        "NEAT1, MALAT1, H19",
        "NEAT1 MALAT1\nH19",
        '"NEAT1";"MALAT1";\nH19',
        "283131\n378938.0\n283120",
        '"","x"\n"1","NEAT1"\n"2","MALAT1"\n"3","H19"',
    ],
)
def test_a_list_reads_the_same_however_it_was_typed(hits, text):
    assert hits(text) == (["NEAT1", "MALAT1", "H19"], None)


def test_a_gene_that_looks_like_a_header_is_a_gene(hits):
    assert hits("ID1\nTOX\nRBP1") == (["ID1", "TOX", "RBP1"], None)
    assert hits(TABLE.replace("NEAT1", "ID2").replace("2.5,", "(2.5),"))[0] == ["ID2", "MALAT1", "H19"]


def test_a_date_cell_is_reported(atlas):
    found = user_lists.hits(atlas, UserFile("mine", workbook([["gene"], ["NEAT1"], [datetime(2024, 9, 9)]])))
    assert atlas.labels[found.genes].tolist() == ["NEAT1", "SEPTIN9"] and "date" in found.matches.note[1]


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


REFUSALS = {
    "empty": lambda: " \n\n",
    "line 2, has no column of human gene": lambda: "count,score\n7157,0.5\n3845,0.25\n",
    "line 3, has 'oops' under padj": lambda: TABLE.replace("0.001,0.01", "0.001,oops"),
    "no header": lambda: TABLE.split("\n", 1)[1],
    "line 2, has a quotation mark": lambda: TABLE.replace("NEAT1", '"NEAT1'),
    "is not text": lambda: bytes(range(256)),
    "damaged gzip": lambda: gzip.compress(TABLE.encode())[:-12],
    "not a readable XLSX": lambda: zipped("table.csv", TABLE),
    "data on the sheets": lambda: workbook(CELLS * 2, CELLS * 2),
    "over 200,000 rows": lambda: "NEAT1\n" * (MOST_ROWS + 1),
    "over 50 MB": lambda: gzip.compress(b"A" * (LARGEST_FILE + 1), 1),
    "over 50 MB, packed": lambda: zipped("xl/workbook.xml", b"A" * (LARGEST_FILE + 1)),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_what_cannot_be_read_is_refused_with_its_cause(hits, message):
    with pytest.raises(InputError, match=message):
        hits(REFUSALS[message]())


def test_a_real_deseq2_table_matches_pandas(hits, shared, atlas):
    import pandas as pd

    path = shared / "format-samples" / "deseq2_results.csv.gz"
    expected = set(pd.read_csv(path, index_col=0).query("padj < 0.05").index) & set(
        atlas.ids[atlas.classes != "other"]
    )
    found = user_lists.hits(atlas, UserFile.from_path(path))
    assert (
        expected <= set(atlas.ids[found.genes])
        and len(found.genes) < len(expected) + 5
        and len(found.background) > 10_000
    )

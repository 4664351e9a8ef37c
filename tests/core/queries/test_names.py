import pytest

import lnclens
from core.errors import InputError
from core.queries import names, terms, user_lists


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        (" neat1 ", "NEAT1"),
        ("ANRIL", "CDKN2B-AS1"),
        ("NEAT2", "MALAT1"),
        ("LINC00657", "NORAD"),
        ("HuR", "ELAVL1"),
        ("HBM", "HBM"),
        ("ENSG00000251562.11", "MALAT1"),
        ("ENSG00000182378.14_PAR_Y", "PLCXD1"),
        ("ENST00000501122.2", "NEAT1"),
        ("378938.0", "MALAT1"),
        ("NM_000546.6", "TP53"),
        ("P04637", "TP53"),
        ("MIMAT0000076", "hsa-miR-21-5p"),
        ("mir\u201121-5P", "hsa-miR-21-5p"),
        ("hsa-let-7a-5p", "hsa-let-7a-5p"),
        ("9-Sep", "SEPTIN9"),
    ],
)
def test_a_name_means_one_gene(name, symbol):
    assert lnclens.lookup(name)[["status", "symbol"]].to_numpy().tolist() == [["ok", symbol]]


@pytest.mark.parametrize(
    ("name", "symbols"),
    [
        ("ANCR", {"DANCR", "UBE3A"}),
        ("miR-21", {"hsa-miR-21-5p", "hsa-miR-21-3p"}),
        ("1-Mar", {"MARCHF1", "MTARC1"}),
    ],
)
def test_an_ambiguous_name_is_put_to_the_user(atlas, name, symbols):
    rows = lnclens.lookup(name)
    assert set(rows.status) == {"ambiguous"} and set(rows.symbol) == symbols
    with pytest.raises(InputError, match="can mean"):
        names.find(atlas, name)


@pytest.mark.parametrize(
    ("name", "note"), [("NAET1", "try NEAT1"), ("ENSMUSG00000092341.3", "mouse"), ("SNORD3A", "snoRNA")]
)
def test_what_has_no_page_is_called_what_it_is(atlas, name, note):
    with pytest.raises(InputError, match=note):
        names.find(atlas, name)


def test_lncrnas_that_ensembl_classes_otherwise_are_lncrnas():
    assert set(lnclens.lookup(["TUG1", "TINCR", "RMRP", "RN7SK"])["class"]) == {"lncRNA"}


def test_every_genes_address_means_that_gene(atlas):
    with_page = (atlas.classes != "other").nonzero()[0]
    assert names.find_all(atlas, list(names.addresses(atlas)[with_page])) == with_page.tolist()


def test_a_list_is_accounted_for(atlas):
    matches = user_lists.match(atlas, ["MALAT1", "NEAT2", "ANCR", "SNORD3A", "nonsense!", "DANCR"])
    assert matches.outcome.tolist() == [
        "matched",
        "repeated",
        "ambiguous",
        "not covered",
        "unknown",
        "matched",
    ]


def test_search_completes_genes_and_finds_terms(atlas):
    assert atlas.labels[names.completions(atlas, "hota").gene][0] == "HOTAIR"
    assert terms.search(atlas, "spermatogenesis").go_id.iloc[0] == "GO:0007283"

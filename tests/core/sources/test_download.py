"""The whole path from an address to tidy tables, against a loopback server."""

import pytest

import lnclens
from core.errors import SourceError
from core.sources.assemble import assemble
from core.sources.locate import locate
from core.sources.recipe import read_recipe

TARGETS = "hsa_MTI.csv"


def tables(recipe_file, folder=None):
    recipe = read_recipe(recipe_file)
    return assemble(recipe, locate(recipe, folder, recipe_file.parent))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "was cut"),
        (404, "answered 404"),
        (b"<!DOCTYPE html>\n<html>\n<body>Down for maintenance", "a message in place of data"),
        (b"Cannot connect to the database", "a message in place of data"),
        (b"miRNA,Target\nhsa-miR-100-5p,COD1\n", "no column 'Target Gene"),
    ],
)
def test_a_failed_source_is_named_and_a_rerun_fetches_only_it(served, fault, cause):
    upstream, recipe = served
    upstream.faults[TARGETS] = fault
    with pytest.raises(
        SourceError, match=rf'miRTarBase.*{cause}.*by hand.*save it as .*{TARGETS}.*--skip "miRTarBase"'
    ):
        tables(recipe)
    upstream.faults.clear()
    upstream.asked.clear()
    assert "miRTarBase" in set(tables(recipe)["interactions"].source)
    assert upstream.asked == [TARGETS]


def test_a_copy_downloaded_by_hand_is_used(served, tmp_path):
    upstream, recipe = served
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / TARGETS).write_bytes(upstream.files[TARGETS])
    assert "miRTarBase" in set(tables(recipe, tmp_path / "mine")["interactions"].source)
    assert TARGETS not in upstream.asked


def test_a_required_source_cannot_be_skipped(served, tmp_path):
    with pytest.raises(SourceError, match="'miRBase' cannot be skipped"):
        lnclens.build(served[1], out=tmp_path / "atlas", skip=["miRBase"])


def test_every_layout_is_read_and_only_human_rows_are_kept(served):
    read = tables(served[1])
    symbol = read["genes"].symbol
    assert read["genes"]["class"].value_counts().to_dict() == {"mRNA": 240, "lncRNA": 120, "miRNA": 18}
    assert (symbol == "").sum() == 1 and read["genes"].description[0] == "the gene COD0"
    assert len(read["matched"]) == len(read_recipe(served[1]).sources)

    pairs = {
        (symbol[r.regulator], symbol[r.target], r.source): (r.kind, r.support, r.pmid)
        for r in read["interactions"].itertuples()
    }
    assert pairs["COD25", "LNC40", "NPInter"] == ("protein-lncRNA", "curated", 0)
    assert pairs["COD12", "LNC0", "BioGRID RNA"] == ("protein-lncRNA", "validated", 8)
    assert pairs["hsa-miR-100-5p", "LNC0", "LncBase"] == ("miRNA-lncRNA", "validated", 0)
    assert pairs["LNC60", "COD60", "LncRNA2Target"][0] == pairs["LNC3", "COD3", "LncTarD"][0] == "lncRNA-mRNA"
    assert not [key for key in pairs if key[0] in ("COD200", "COD201") and key[1] == "LNC1"]

    with_disease = set(symbol[read["diseases"].gene[read["diseases"].disease == "DOID:3"]])
    assert {"COD3", "LNC3", "hsa-miR-100-5p", "hsa-miR-100-3p"} <= with_disease
    assert "LNC50" not in set(symbol[read["diseases"].gene])
    assert read["sequences"].query("source == 'GENCODE lncRNAs'").sequence.str.len().min() > 400
    assert read["annotations"].negated.sum() == 1

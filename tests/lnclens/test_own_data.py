import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lnclens
from core.paths import shipped
from core.queries import enrichment, examples, leading
from core.sources.fasta import read_records

RIBOSOME = ["RPL3", "RPL4", "RPL5", "RPS3", "RPS6", "TP53"]
PAIRS = pd.DataFrame({"lncrna": ["a1", "a1", "b2", "c3", "c3"], "protein": ["P1", "P2", "P1", "P3", "P3"]})


def test_enrichment_matches_scipy_on_its_stated_background(atlas):
    rows = lnclens.enrich(RIBOSOME, library="kegg")
    coding = atlas.data.gene_sets.query("library == 'kegg'").gene.unique()
    background = np.isin(coding, atlas.data.of_class("mRNA")).sum()
    assert (rows.term[0], rows.overlap[0]) == (
        "Ribosome",
        5,
    ) and f"{background:,} coding genes" in rows.attrs["notes"][-1]
    assert rows.p_value[0] == pytest.approx(stats.hypergeom.sf(4, background, rows["size"][0], 6))


def test_ones_own_sets_and_background(tmp_path):
    (tmp_path / "sets.gmt").write_text("mine\tna\tRPL3\tRPL4\tNEAT2\n")
    rows = lnclens.enrich(
        ["RPL3", "MALAT1"], library=tmp_path / "sets.gmt", background=[*RIBOSOME, "MALAT1", "XIST"]
    )
    assert rows.p_value.tolist() == pytest.approx([stats.hypergeom.sf(1, 8, 3, 2)])


def test_liver_lncrnas_are_enriched_in_metabolism_through_their_predictions(atlas):
    names = examples.liver_lncrnas(atlas).split()
    rows = lnclens.enrich(names)
    assert (
        rows.basis[0] == "function"
        and rows.adjusted_p[0] < 1e-10
        and rows.term.head(5).str.contains("metabolic").any()
    )
    assert len(lnclens.sheet([*names, "TP53"])) == len(names)


@pytest.mark.parametrize("biased", [False, True])
def test_random_lists_are_seldom_enriched(atlas, biased):
    rng, pool = np.random.default_rng(0), atlas.data.of_class("lncRNA")
    pool = pool[atlas.table("expression/bands").band[pool] == 4] if biased else pool
    reactome, false_alarms = enrichment.library(atlas, "reactome"), 0
    for size in np.tile([10, 50, 300], 20):
        lncrnas, coding = (
            rng.choice(genes, size, replace=False) for genes in (pool, atlas.data.of_class("mRNA"))
        )
        tables = (
            leading.predicted_enrichment(atlas, lncrnas),
            enrichment.enrichment(atlas, coding, reactome),
        )
        false_alarms += any((table.adjusted_p < 0.05).any() for table in tables)
    assert false_alarms <= 3


def test_a_pull_down_is_ranked_with_the_unassessed_apart():
    rows = lnclens.pulldown("NEAT1", ["ALB", "HuR", "NONO", "FUS"])
    assert rows.status.tolist() == ["known", "predicted", "predicted", "not assessed"]
    assert (
        rows.partner.iloc[[0, 3]].tolist() == ["NONO", "ALB"] and rows.probability[1] >= rows.probability[2]
    )


def test_added_pairs_spread_and_leave_the_atlas_alone():
    before = lnclens.partners("HOTAIR")
    rows = lnclens.add_pairs(pd.DataFrame({"lncrna": ["LINC00261"] * 2, "protein": ["NONO", "SFPQ"]}))
    assert "LINC00261" in set(rows.lncrna) and (rows.after > rows.before).all()
    pd.testing.assert_frame_equal(before, lnclens.partners("HOTAIR"))


def test_new_transcripts_get_partners_a_place_and_neighbours(atlas):
    path = shipped("data") / "examples" / "mouse_lncrnas.fa"
    assert lnclens.predict(path, top=3).groupby(["query", "kind"]).size().tolist() == [3] * 8
    assert len(lnclens.similar_to(path, top=2)) == 8
    places = lnclens.place(path)
    assert places[["x", "y"]].abs().max().max() < 1.5 and not places.recognised_as.any()


def test_a_planted_site_is_found_where_it_is():
    rows = lnclens.predict({"mine": "CCTC" * 25 + "ATAAGCTA" + "CCTC" * 25}, kind="mirna", top=50)
    assert rows.set_index("partner").evidence["hsa-miR-21-5p"] == "8mer at 102"


def test_an_atlas_lncrna_is_recognised_from_four_fifths(shared):
    records = read_records(shared / "sequences" / "human_lncrna.fa.gz").sample(100, random_state=0)
    places = lnclens.place({header: bases[: len(bases) * 4 // 5] for header, bases in records.to_numpy()})
    assert (places.gene_id == places["query"].str.extract(r"\|(ENSG\d+)")[0]).mean() >= 0.95


def test_propagate_scores_every_unknown_pair_with_what_data_there_is(tmp_path):
    (tmp_path / "lnc.fa").write_text(">x|A1.2|y\nACGTACGTAA\n>b2\nACGTACGTAC\n>new\nACGTACGTAG\n")
    constant = pd.DataFrame({"liver": 1.0, "brain": 1.0}, ["a1", "b2", "c3"])
    rows = lnclens.propagate(PAIRS, lncrna_fasta=tmp_path / "lnc.fa", expression=constant)
    assert (
        len(rows) == 4 * 3 - 4 and rows.merge(PAIRS).empty and (rows.query("lncrna == 'new'").score > 0).any()
    )
    notes = " ".join(rows.attrs["notes"])
    assert "lacks c3" in notes and "expression view is left out" in notes
    assert lnclens.propagate(PAIRS, top=1).query("lncrna == 'b2'").protein.tolist() == ["P2"]


def test_propagate_says_when_there_is_nothing_to_do(tmp_path):
    with pytest.raises(lnclens.InputError, match="nothing is left to predict"):
        lnclens.propagate(PAIRS.assign(protein="P1"))
    (tmp_path / "lnc.fa").write_text(">other\nACGT\n")
    with pytest.raises(lnclens.InputError, match="Use the same names"):
        lnclens.propagate(PAIRS, lncrna_fasta=tmp_path / "lnc.fa")

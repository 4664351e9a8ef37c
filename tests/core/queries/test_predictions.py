"""What the bundled atlas says."""

import numpy as np
import pytest

import lnclens
from core.errors import InputError
from core.evaluation.metrics import mean_overlap
from core.queries import (
    clusters,
    function_models,
    functions,
    names,
    network,
    partners,
    propagation,
    similar,
    sites,
    terms,
)
from core.queries.rows import KNOWN, PREDICTED


@pytest.fixture(scope="module")
def some_lncrnas(atlas):
    return np.random.default_rng(0).choice(atlas.data.of_class("lncRNA"), 60, replace=False)


def test_neat1_is_known_to_bind_nono_and_sfpq():
    rows = lnclens.partners("NEAT1", kind="protein", top=5)
    assert {"NONO", "SFPQ"} <= set(rows.partner[rows.status == KNOWN])
    assert (rows.status == PREDICTED).sum() == 5 and rows.partner.is_unique


def test_an_unstudied_lncrna_has_predictions_with_reasons(atlas):
    expressed = atlas.arrays("functions/model")["lncrnas"]
    name = atlas.ids[
        next(g for g in expressed if atlas.labels[g] == atlas.ids[g] and sites.transcript_of(atlas, g))
    ]
    rows = lnclens.partners(name)
    assert {"protein", "mirna"} <= set(rows.kind) and set(rows.status) == {PREDICTED}
    for table in (rows, lnclens.functions(name)):
        assert len(table) and table.probability.between(0, 1).all() and (table.evidence.str.len() > 10).all()


def test_with_no_evidence_nothing_is_predicted(atlas):
    name = atlas.ids[np.flatnonzero((atlas.classes == "lncRNA") & ~atlas.genes.modelled)[0]]
    assert lnclens.partners(name).empty and lnclens.similar(name).empty
    assert "Not enough evidence" in lnclens.functions(name).attrs["notes"][0]


def test_top_tens_are_particular_to_each_lncrna(atlas, some_lncrnas):
    proteins = [
        partners.partners(atlas, gene, ["protein"]).query("status == 'predicted'").gene
        for gene in some_lncrnas
    ]
    go_terms = [
        functions.functions(atlas, gene).query("status == 'predicted'").go_id for gene in some_lncrnas
    ]
    assert mean_overlap([set(rows) for rows in proteins]) <= 0.3
    assert mean_overlap([set(rows) for rows in go_terms]) <= 0.15


def test_a_negative_result_is_no_partner(atlas):
    rows = atlas.data.interactions
    negative = rows[
        ~rows.duplicated(["regulator", "target"], keep=False) & (rows.support == "negative")
    ].iloc[0]
    assert negative.target not in set(partners.partners(atlas, negative.regulator, ["mrna"]).gene)


def test_reverse_pages_agree_with_the_lncrnas():
    for name, kind in (("HNRNPC", "protein"), ("hsa-miR-7-5p", "mirna")):
        best = lnclens.partners(name, kind="lncrna", top=1).query("status == 'predicted'").iloc[0]
        forward = lnclens.partners(best.partner_id, kind=kind, top=500).set_index("partner")
        assert forward.probability[name] == pytest.approx(best.probability)
    best = lnclens.term("GO:0007283", top=1).iloc[-1]
    assert (
        lnclens.functions(best.gene_id, top=5).set_index("go_id").probability.max() >= 0.5 * best.probability
    )


def test_a_parent_term_never_scores_below_its_child(atlas):
    scorer = function_models.scorer(atlas)
    chances = scorer.probabilities(np.arange(0, 2000, 200), np.arange(len(scorer.labels.aspect)))
    parent, child = scorer.labels.below.nonzero()
    assert (chances[:, parent] >= chances[:, child]).all()
    np.testing.assert_allclose(
        terms.probabilities(atlas, functions.modelled_terms(atlas).go_id[7]).to_numpy()[:2000:200],
        chances[:, 7],
        rtol=1e-3,
    )


def test_listed_terms_do_not_restate_each_other_and_name_their_genes(atlas, gene):
    rows, labels = (functions.functions(atlas, gene("HOTAIRM1")), function_models.scorer(atlas).labels)
    columns = [terms.model_column(atlas, go_id) for go_id in rows.go_id]
    assert labels.below[columns][:, columns].nnz == len(rows) == 10 and rows.specific.all()
    for column, genes in zip(columns, rows.genes, strict=True):
        assert set(genes) <= set(atlas.arrays("functions/model")["genes"][labels.by_term[[column]].indices])
    assert "overlaps the coding gene HOXA1" in functions.note(atlas, gene("HOTAIRM1"), rows)


def test_other_settings_are_refitted_and_give_no_probability(atlas, gene):
    k = function_models.chosen_rank(atlas)
    first, second = (
        functions.functions(atlas, gene("HOTAIRM1"), plain=function_models.Settings(k, alpha=alpha))
        for alpha in (1, 5)
    )
    assert (
        first.probability.isna().all()
        and first.score.notna().all()
        and first.score.tolist() != second.score.tolist()
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda: function_models.Settings(48, alpha=0),
        lambda: function_models.Settings(48, views=()),
        lambda: function_models.Settings(10**6),
        lambda: clusters.Settings(2.5, "kegg"),
        lambda: propagation.Settings(alpha=1),
        lambda: propagation.Settings(weights=(0,) * 5),
        lambda: propagation.Settings(alpha=float("nan")),
    ],
)
def test_settings_out_of_bounds_are_refused(make):
    with pytest.raises(InputError):
        make()


def test_suspected_peptide_screens_are_no_labels(atlas, gene):
    labelled = atlas.arrays("propagation/labels")["pairs"][:, 0]
    assert gene("NEAT1") in labelled and gene("WEE2-AS1") not in labelled and gene("DSCR9") not in labelled


def test_the_network_is_readable_whole_and_spreads_step_by_step(atlas, gene):
    def graph(**view):
        return network.neighbourhood(atlas, network.View(gene("HOTAIR"), **view), propagation.Settings())

    whole = graph()
    assert 20 <= len(whole.nodes) <= 30 and {*whole.edges.source, *whole.edges.target} == set(
        whole.nodes.gene
    )
    assert set(whole.edges.kind) == {network.KNOWN, network.PROPAGATED, network.FROM_CLIP, network.ALIKE}
    assert network.PROPAGATED not in set(graph(steps=0).edges.kind)
    assert len(graph(expanded=(gene("EZH2"),)).nodes) > len(whole.nodes) > len(graph(threshold=1).nodes)


def test_a_barely_placed_lncrna_inherits_no_term(atlas):
    faint = next(g for g in atlas.data.of_class("lncRNA") if not similar.is_well_placed(atlas, g))
    assert "inherits no term" in clusters.cluster_of(atlas, faint)[1]


def test_a_seed_family_is_one_row(atlas, some_lncrnas):
    rows = [
        partners.by_seed_family(atlas, gene, 10).query("kind == 'mirna' and status == 'predicted'")
        for gene in some_lncrnas[:10]
    ]
    assert all(len({sites.seed_family(atlas, mirna) for mirna in own.gene}) == len(own) for own in rows)
    assert any(len(family) for own in rows for family in own.family)


def test_an_atlas_with_sequences_draws_each_pairing(small_atlas):
    lncrna = names.find(small_atlas, "LNC3")
    found = sites.sites_on(small_atlas, lncrna, small_atlas.data.of_class("miRNA"))
    assert len(found) >= 4 and all("||||||" in marks for _, marks, _ in found.pairing)

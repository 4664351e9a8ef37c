"""Nothing of a held-out gene or lncRNA reaches the model that is scored on it."""

import numpy as np

from core.evaluation import rna2rna_lncrnas, rna2rna_map
from core.evaluation.mprnmf import Protocol
from core.evaluation.report import Report
from core.evidence import rnas
from core.evidence.mirna_targets import SitePairs, without_rna_partners


def test_held_out_genes_are_not_among_the_references(small_atlas):
    protocol = Protocol(small_atlas.data, steps=20)
    trial = protocol.trial(protocol.random_fifth(0), 0)
    assert (
        len(trial.held_out.genes) == 48
        and not np.isin(trial.held_out.genes, trial.predictor.genes_.genes).any()
    )


def test_paralogues_are_held_out_together(atlas):
    protocol = Protocol(atlas.data)
    families = protocol.families[protocol.annotated.genes]
    hidden = np.isin(np.arange(families.shape[0]), protocol.family_fifth(0))
    assert 0.15 < hidden.mean() < 0.3 and (families[hidden] @ families[~hidden].T).nnz == 0


def test_a_disguised_gene_keeps_only_its_expression(small_atlas):
    masked = rna2rna_map.mask(small_atlas.data, 0)
    nodes = rnas.graph(masked.data)
    assert len(masked.disguised) and not np.isin(nodes.genes[nodes.directed], masked.disguised).any()
    assert not np.isin(masked.data.annotations.gene, [*masked.disguised, *masked.unlabelled]).any()
    assert np.isin(masked.disguised, nodes.genes[nodes.affinity[:, 0]]).all()


def test_the_blind_embedding_has_no_rna_partner_of_a_lncrna(small_atlas):
    kinds = set(without_rna_partners(small_atlas.data).interactions.kind)
    assert kinds == {"protein-lncRNA", "protein-protein", "miRNA-mRNA"}


def test_a_lncrnas_own_mirnas_do_not_change_its_predictions(small_atlas):
    predictions = []
    for erased in (False, True):
        sites = SitePairs(small_atlas.data)
        sites.known[0] &= not erased
        predictions.append(
            rna2rna_lncrnas.mirnas_out_of_fold(Report(), sites, np.zeros(sites.known.T.shape), 0)
        )
    np.testing.assert_array_equal(predictions[0][0], predictions[1][0])
    assert predictions[0][0].any() and not np.array_equal(*predictions)

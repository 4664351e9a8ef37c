from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.evaluation.lplnp_paper import read_paper_set
from core.evaluation.metrics import average_precision
from core.evaluation.splits import five_folds
from core.lplnp import features
from core.lplnp.ensemble import PartnerPredictor, hide_pairs
from core.lplnp.model import AUTHORS_VIEWS, COMPOSITION, CTD, EXPRESSION, LPLNP
from core.lplnp.neighbourhoods import neighbourhood_weights
from core.lplnp.propagation import propagate


@pytest.fixture(scope="module")
def fitted():
    rng = np.random.default_rng(0)
    views = {COMPOSITION: rng.random((40, 6)), EXPRESSION: rng.random((40, 4)), CTD: rng.random((9, 20))}
    return LPLNP().fit(rng.random((40, 9)) < 0.3, views)


@given(seed=st.integers(0, 999), alpha=st.floats(0, 0.95))
def test_iteration_reaches_the_closed_form(seed, alpha):
    rng = np.random.default_rng(seed)
    weights, labels = (neighbourhood_weights(rng.random((25, 3)), 5), (rng.random((25, 100)) < 0.2) * 1.0)
    closed = (1 - alpha) * np.linalg.solve(np.eye(25) - alpha * weights.toarray(), labels)
    np.testing.assert_allclose(propagate(weights, labels, alpha), closed, atol=1e-8)
    twice = alpha * weights @ (alpha * weights @ labels + (1 - alpha) * labels) + (1 - alpha) * labels
    np.testing.assert_allclose(propagate(weights, labels, alpha, steps=2), twice, atol=1e-8)


def test_shares_add_up_to_the_score(fitted):
    grown = fitted.with_lncrnas({COMPOSITION: np.full((1, 6), 0.5)})
    for row in (3, 40):
        totals = [sum(part.share for part in parts) for parts in grown.explain(row, list(range(9)))]
        np.testing.assert_allclose(totals, grown.predict_row(row), atol=1e-8)
        np.testing.assert_allclose(totals, grown.predict()[row], atol=2e-4)
    assert {part.view for parts in grown.explain(40, [0, 1]) for part in parts} == {COMPOSITION}


def test_a_new_lncrna_changes_no_other_score(fitted):
    np.testing.assert_allclose(
        fitted.with_lncrnas({COMPOSITION: np.ones((2, 6))}).predict()[:40], fitted.predict(), atol=2e-4
    )


def test_a_new_alpha_needs_no_new_fit(fitted):
    model = fitted.with_pairs(fitted.pairs_)
    model.predict()
    model.views_ = {name: replace(view, alpha=0.2) for name, view in model.views_.items()}
    np.testing.assert_allclose(
        model.predict(), LPLNP(model.views_).fit(fitted.pairs_, fitted.features_).predict()
    )


def test_the_default_predictor_finds_hidden_pairs_of_a_planted_structure():
    rng = np.random.default_rng(0)
    pairs = (
        rng.random((300, 20)) < np.where(np.equal.outer(np.arange(300) % 4, np.arange(20) % 4), 0.8, 0.02)
    ) * 1.0
    hidden = hide_pairs(pairs, 0.2, 5)
    predictor, unknown = PartnerPredictor().fit(pairs * ~hidden), pairs * ~hidden == 0
    assert average_precision(hidden[unknown], predictor.scores_[unknown]) > 5 * hidden[unknown].mean()
    assert predictor.probabilities_[unknown].mean() == pytest.approx(hidden[unknown].mean(), abs=0.02)


def test_composition_by_hand():
    shares = features.composition(["AACU", ""])
    np.testing.assert_allclose(shares[0, [0, 1, 2, 3, 4, 5, 11]], [0.5, 0.25, 0, 0.25, 1 / 3, 1 / 3, 1 / 3])
    assert not shares[1].any()


def test_features_match_the_authors_tables(shared):
    paper = read_paper_set(shared)
    np.testing.assert_allclose(features.ctd(paper.proteins), paper.features[CTD], atol=1e-5)
    order = [0, 2, 1, 3]  # Theirs runs A, G, C, T.
    ours = features.composition(paper.transcripts)[:, order + [4 + 4 * a + b for a in order for b in order]]
    np.testing.assert_allclose(ours, paper.features[COMPOSITION], atol=5e-4)


def test_the_published_aupr_is_reproduced(shared):
    paper = read_paper_set(shared)
    model, areas = LPLNP(AUTHORS_VIEWS).fit(paper.pairs, paper.features), []
    for hidden in five_folds(paper.pairs, 0):
        left = paper.pairs * ~hidden
        areas.append(average_precision(hidden[left == 0], model.with_pairs(left).predict()[left == 0]))
    assert np.mean(areas) == pytest.approx(0.4584, abs=0.01)

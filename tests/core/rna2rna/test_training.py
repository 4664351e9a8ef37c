import numpy as np
import pytest
import torch
from scipy import sparse
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.metrics import adjusted_rand_score, log_loss

from core.arrays import unit_rows
from core.clusters import cluster
from core.rna2rna import affinity, kmer_encoder
from core.rna2rna.sampling import Pairs, Sampler
from core.rna2rna.training import Rna2rna, edge_loss, squared_distances

GROUP = np.arange(60) % 3


@pytest.fixture(scope="module")
def graph():
    rng = np.random.default_rng(0)
    sequences = ["".join(rng.choice(list("ACGT"), 80)) if node % 2 else "" for node in range(60)]
    edges = np.argwhere(np.equal.outer(GROUP, GROUP) & (rng.random((60, 60)) < 0.4))
    return sequences, edges[::2], edges[1::2]


def test_the_loss_is_cross_entropy_on_the_distances():
    rng = np.random.default_rng(0)
    sources, targets = rng.normal(size=(2, 8, 4)).astype("f4") / 3
    pairs = Pairs(rng.integers(8, size=30), rng.integers(8, size=30), rng.random(30) < 0.4)
    distances = squared_distances(torch.tensor(sources), torch.tensor(targets), pairs)
    expected = expit(0.7 - 2 * cdist(sources, targets, "sqeuclidean")[pairs.first, pairs.second])
    assert edge_loss(distances, pairs.linked, torch.tensor(0.7)).item() == pytest.approx(
        log_loss(pairs.linked, expected), rel=1e-4
    )


def test_nodes_are_drawn_by_the_root_of_their_degree():
    star = np.column_stack([np.zeros(16, int), np.arange(1, 17)])
    sampler, rng = Sampler(18, star, star[:0], 2), np.random.default_rng(0)
    drawn = np.bincount([sampler.draw(1, rng).nodes[0] for _ in range(1000)], minlength=18)
    assert drawn[0] / 1000 == pytest.approx(4 / (4 + 16), abs=0.04) and drawn[17] == 0


def test_rnas_without_a_sequence_are_placed_by_their_edges(graph):
    model = Rna2rna(steps=150, batch_size=32).fit(*graph)
    embedding = model.embedding_
    assert adjusted_rand_score(GROUP, cluster(unit_rows(embedding - embedding.mean(axis=0)), 3)) == 1
    in_torch = model.encoder_(torch.tensor(kmer_encoder.kmer_inputs(graph[0]))).detach().numpy()
    np.testing.assert_allclose(kmer_encoder.encode(model.encoder_.weights(), graph[0]), in_torch, atol=1e-5)


def test_a_resumed_run_equals_an_unbroken_one(graph, tmp_path):
    def interrupt(done, step):
        raise KeyboardInterrupt

    settings, steps = ({"steps": 200, "batch_size": 16, "checkpoint": tmp_path / "state.safetensors"}, [])
    with pytest.raises(KeyboardInterrupt):
        Rna2rna(**settings).fit(*graph, interrupt)
    resumed = Rna2rna(**settings).fit(*graph, lambda done, step: steps.append(step))
    assert steps == ["step 200"]
    np.testing.assert_allclose(
        resumed.embedding_, Rna2rna(steps=200, batch_size=16).fit(*graph).embedding_, atol=1e-5
    )


def test_training_stops_when_the_held_out_loss_stops_falling(graph):
    noise = np.random.default_rng(1).integers(60, size=(2, 400, 2))
    assert Rna2rna(steps=5000, batch_size=32, patience=1).fit(graph[0], *noise).steps_ < 2000


def test_the_authors_encoder_trains(graph):
    embedding = Rna2rna(encoder="convolution-lstm", steps=1, batch_size=4).fit(*graph).embed(np.arange(4))
    assert (
        embedding.shape == (4, 128)
        and np.isfinite(embedding).all()
        and not np.allclose(embedding[1], embedding[3])
    )


def test_affinity_is_the_mean_of_dice_and_absolute_pearson():
    rng = np.random.default_rng(0)
    levels, sets, everyone = rng.random((20, 6)), rng.random((20, 8)) < 0.6, np.arange(20)
    attributes = affinity.Attributes(
        unit_rows(levels, centre=True), (sparse.csr_array(sets * np.float32(1)),), np.zeros(20, int)
    )
    expected = (np.abs(np.corrcoef(levels)) + 1 - cdist(sets, sets, "dice") + 1) / 3
    pairs, values = affinity.nearest(attributes, everyone, everyone, 5, as_published=True)
    np.testing.assert_allclose(values, expected[pairs[:, 0], pairs[:, 1]], atol=1e-5)
    np.testing.assert_allclose(values.reshape(20, 5), np.sort(expected)[:, -2:-7:-1], atol=1e-5)
    edges = affinity.within_classes(attributes, everyone)
    assert len(edges) and (expected[edges[:, 0], edges[:, 1]] > 0.8).all()


def test_a_shared_biotype_alone_is_no_affinity():
    assert not len(
        affinity.within_classes(
            affinity.Attributes(np.zeros((5, 3), "f4"), (), np.zeros(5, int)), np.arange(5)
        )
    )

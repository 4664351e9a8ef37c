import numpy as np

from core import sketch


def test_a_transcript_is_recognised_from_four_fifths_and_a_stranger_is_not():
    rng = np.random.default_rng(0)
    *known, stranger = ["".join(rng.choice(list("ACGT"), rng.integers(200, 2000))) for _ in range(101)]
    prints = sketch.fingerprints(known)
    found = [
        sketch.recognise(sequence[len(sequence) // 5 :].lower(), prints)[0].tolist() == [n]
        for n, sequence in enumerate(known)
    ]
    assert np.mean(found) >= 0.95
    assert not len(sketch.recognise(stranger, prints)[0])

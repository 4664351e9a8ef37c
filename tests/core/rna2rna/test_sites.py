import re

import numpy as np
from Bio.Seq import reverse_complement
from hypothesis import given
from hypothesis import strategies as st

from core.rna2rna.mirna_ranker import site_features
from core.rna2rna.sites import EXTENSIVE, SITE_TYPES, find_sites, pairing

MIR_7 = "TGGAAGACTAGTGATTTTGTTGTT"


@given(seed=st.integers(0, 999))
def test_sites_match_a_regular_expression_scan(seed):
    rng = np.random.default_rng(seed)
    # Few letters make many sites.
    transcripts = ["".join(rng.choice(list("ATN"), n, p=[0.49, 0.49, 0.02])) for n in (0, 5, 200, 90)]
    mirnas = ["".join(rng.choice(list("AT"), 22)) for _ in range(5)]
    expected = set()
    for t, transcript in enumerate(transcripts):
        for m, mirna in enumerate(mirnas):
            for found in re.finditer(f"(?={reverse_complement(mirna[1:7])})", transcript):
                at = found.start()
                m8, a1 = (
                    at > 0 and transcript[at - 1] == reverse_complement(mirna[7]),
                    transcript[at + 6 : at + 7] == "A",
                )
                expected.add(
                    (
                        t,
                        m,
                        at + 1,
                        {(1, 1): "8mer", (1, 0): "7mer-m8", (0, 1): "7mer-A1", (0, 0): "6mer"}[m8, a1],
                    )
                )
    sites = find_sites(transcripts, mirnas)
    assert {(s.transcript, s.mirna, s.position, SITE_TYPES[s.type]) for s in sites.itertuples()} == expected
    counts = site_features(sites, np.array([1, 5, 200, 90]))
    assert counts[list(SITE_TYPES)].to_numpy().sum() == len(expected)


def test_extensive_pairing_is_found_across_a_loop_and_drawn():
    transcript = "CCCC" + reverse_complement(MIR_7[10:]) + "GGGG" + reverse_complement(MIR_7[1:8]) + "ACCC"
    (site,) = find_sites([transcript], [MIR_7]).itertuples()
    assert (SITE_TYPES[site.type], site.loop) == ("8mer", 2) and site.run >= max(14, EXTENSIVE)
    target, marks, mirna = pairing(transcript, MIR_7, site.position, site.loop)
    assert marks.startswith("|" * 14) and marks.endswith("|" * 8)
    assert target in transcript.replace("T", "U") and mirna.replace("-", "")[::-1] == MIR_7.replace("T", "U")


def test_a_site_at_the_very_end_is_drawn_in_register():
    assert pairing("GTCTTCC", MIR_7, 2, 0)[1].endswith("||||||| ")

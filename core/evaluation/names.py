"""What the tests and methods are called, in reports and on pages."""

DEFAULT, POPULARITY, FREQUENCY = "lnclens default", "popularity", "term frequency"
SEED_RULE, DISTANCE, SHUFFLED = "seed rule alone", "distance alone", "shuffled clusters"

PAPER = "The paper's set, five folds"
CLIP_PAIRS = "CLIP, 20% of pairs held out"
CLIP_LNCRNAS = "CLIP, lncRNAs with no known partner"
LITERATURE_PAIRS = "Literature, pairs held out"
LITERATURE_LNCRNAS = "Literature, lncRNAs held out"

HELD_OUT, PARALOGUES = "Held-out genes", "Paralogues held out together"
THINNED = ", thinned to lncRNA levels"
BY_BAND = "Thinned genes, expression: "
SETTINGS = "MPrNMF's settings, on training genes"

MIRNAS_OF_UNSEEN = "miRNAs of unseen lncRNAs"
UNSEEN_FAMILIES = "lncRNAs of unseen seed families"
MRNAS_OF_UNSEEN = "mRNAs of unseen lncRNAs"
HIDDEN_LABELS = "K-means on genes whose labels were hidden"
TERM_RIGHT, TERM_RIGHT_THINNED = "term is right", "term is right, thinned to lncRNA levels"


def clusters_test(k: int) -> str:
    return f"{k:,} clusters"

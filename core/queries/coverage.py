"""What each list covers, what its probabilities mean, and what the atlas lacks."""

from core.atlas.load import Atlas
from core.dataset import LNCRNA, MIRNA
from core.evaluation.names import DEFAULT, MRNAS_OF_UNSEEN, POPULARITY
from core.queries import accuracy, clip, sites
from core.queries.rows import in_words

_NOT_A_FUNCTION = "That is not the chance that the pair matters in a cell."


def of_partners(atlas: Atlas, gene: int, kind: str) -> str:
    """One or two sentences to stand under a list of partners."""
    rna_class = atlas.classes[gene]
    if rna_class == LNCRNA and kind in _FOR_LNCRNAS:
        stage, describe = _FOR_LNCRNAS[kind]
        return describe(atlas, gene) if atlas.has(f"{stage}/model") else not_built(atlas, stage)
    if kind != "lncrna" or rna_class == LNCRNA:
        return "Only known pairs are listed: no model predicts this kind."
    if rna_class == MIRNA:
        covered = atlas.has("mirnas/model") and gene in atlas.document("mirnas/model")["mirnas"]
        return (
            _meaning(atlas, "mirnas")
            if covered
            else "Not assessed: this miRNA is not seen in CLIP, so its sites would be mostly noise."
        )
    if gene in clip.covered_proteins(atlas):
        return _meaning(atlas, "clip")
    return (
        "Binding is not assessed by the CLIP model, which does not know this protein. That does not mean "
        "that it binds no lncRNA."
    )


def _proteins(atlas: Atlas, gene: int) -> str:
    known = len(clip.covered_proteins(atlas))
    if clip.proteins_of(atlas, gene).empty:
        return "Not assessed: this lncRNA has no sequence or expression profile in the atlas."
    return (
        f"The CLIP model covers {known} proteins; any other protein is not assessed. Its probability is "
        f"{_chance(atlas, 'clip')}, for a lncRNA seen in CLIP at all. {_NOT_A_FUNCTION}"
    )


def _mirnas(atlas: Atlas, gene: int) -> str:
    if not sites.transcript_of(atlas, gene):
        return "Not assessed: this lncRNA has no sequence in the atlas."
    model = atlas.document("mirnas/model")
    return (
        f"The best {model['per_lncrna']} of the {len(model['mirnas'])} miRNAs seen in CLIP are kept; other "
        f"miRNAs are not assessed. {_meaning(atlas, 'mirnas')}"
    )


def _meaning(atlas: Atlas, stage: str) -> str:
    return f"A probability is {_chance(atlas, stage)}. {_NOT_A_FUNCTION}"


def _mrnas(atlas: Atlas, gene: int) -> str:
    ours, popular = (
        accuracy.figure(atlas, MRNAS_OF_UNSEEN, method, "MAP") or 0 for method in (DEFAULT, POPULARITY)
    )
    verdict = "beats" if ours > popular else "does not beat"
    return (
        f"A probability is {_chance(atlas, 'mrnas')}, were the lncRNA as well studied as those there. "
        f"Most such links are indirect. This ranking {verdict} listing the most studied genes "
        f"(mean average precision {ours:.3f} against {popular:.3f})."
    )


def _chance(atlas: Atlas, stage: str) -> str:
    sources = in_words(atlas.document(f"{stage}/model")["sources"])
    return f"the chance that a source like {sources} would report the pair"


_FOR_LNCRNAS = {"protein": ("clip", _proteins), "mirna": ("mirnas", _mirnas), "mrna": ("mrnas", _mrnas)}


def not_built(atlas: Atlas, stage: str) -> str:
    reason = atlas.manifest["stages"][stage]["skipped"] or "its source may not be passed on"
    return f"Not assessed: {reason}. An atlas made with `lnclens build` from fuller sources adds it."


def left_out(atlas: Atlas, holds: str) -> str:
    """Which sources of one sort the atlas lacks, or nothing."""
    names = [
        s["name"] for s in atlas.manifest["sources"] if s["holds"] == holds and s["status"] != "included"
    ]
    return (
        f"This atlas does not hold the rows of {in_words(names, 6)}; `lnclens build` makes one that does."
        if names
        else ""
    )

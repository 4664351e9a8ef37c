"""The stages of a build, in the order in which they run."""

from core.atlas.stages import (
    clip,
    clusters,
    embedding,
    expression,
    function_accuracy,
    functions,
    map_accuracy,
    maps,
    mirnas,
    mprnmf,
    mrnas,
    propagation,
    transcripts,
)

STAGES = (
    expression.STAGE,
    transcripts.STAGE,
    embedding.STAGE,
    maps.TSNE,
    maps.UMAP,
    clusters.STAGE,
    map_accuracy.STAGE,
    embedding.BLIND,
    mirnas.STAGE,
    mrnas.STAGE,
    clip.STAGE,
    propagation.STAGE,
    functions.STAGE,
    function_accuracy.STAGE,
    mprnmf.STAGE,
)

"""The atlas's own evaluation, and its sources."""

import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.evaluation import names


@per_atlas
def _stacked(atlas: Atlas, name: str) -> pd.DataFrame:
    tables = [
        atlas.table(f"{stage}/{name}") for stage in atlas.manifest["stages"] if atlas.has(f"{stage}/{name}")
    ]
    empty = pd.DataFrame(columns=["test", "method", "metric", "value", "curve"])
    return pd.concat([table for table in tables if len(table)] or [empty], ignore_index=True)


def figures(atlas: Atlas) -> pd.DataFrame:
    """A row per `test`, `method` and `metric`, with its `value`."""
    return _stacked(atlas, "accuracy")


def curves(atlas: Atlas) -> pd.DataFrame:
    """Points (`x`, `y`) of each `test`, `method` and `curve`."""
    return _stacked(atlas, "curves")


@per_atlas
def _values(atlas: Atlas) -> dict[tuple[str, str, str], float]:
    return figures(atlas).set_index(["test", "method", "metric"]).value.to_dict()


def figure(atlas: Atlas, test: str, method: str, metric: str) -> float | None:
    return _values(atlas).get((test, method, metric))


_HEADLINES = {
    "proteins": (
        (names.CLIP_LNCRNAS, "precision@10, default order", "precision@10, by probability"),
        "Of the ten proteins shown for a lncRNA that the model had not seen, CLIP reports {:.0%}; of the "
        "ten most popular "
        "proteins, {:.0%}. The default order gives up the hubs that bind nearly everything, for proteins "
        "particular to the lncRNA.",
    ),
    "functions": (
        (names.HELD_OUT + names.THINNED, "precision@10, specific", "precision@10, specific"),
        "Of the ten likeliest specific terms for a gene with a lncRNA's evidence, {:.0%} are in GO; of the "
        "ten commonest, {:.0%}. "
        "A term is a lead to test, not a finding.",
    ),
    "mirnas": (
        (names.MIRNAS_OF_UNSEEN, "precision@10", "precision@10"),
        "Of the ten likeliest miRNAs for an unseen lncRNA that has any, {:.0%} have a site under a CLIP "
        "peak; of the ten most "
        "popular, {:.0%}. Such sites are themselves predictions, so confirm one with a reporter assay.",
    ),
    "mrnas": (
        (names.MRNAS_OF_UNSEEN, "precision@10", "precision@10"),
        "Of the ten likeliest mRNA targets of an unseen lncRNA, {:.0%} are in the literature; of the ten "
        "most studied genes, {:.0%}.",
    ),
}


def headlines(atlas: Atlas) -> dict[str, str]:
    """What each kind of prediction is worth at the bench, beside popularity."""
    sentences = {}
    for topic, ((test, metric, of_baseline), sentence) in _HEADLINES.items():
        baseline = names.FREQUENCY if topic == "functions" else names.POPULARITY
        values = (figure(atlas, test, names.DEFAULT, metric), figure(atlas, test, baseline, of_baseline))
        if None not in values:
            sentences[topic] = sentence.format(*values)
    return sentences


def by_method(rows: pd.DataFrame) -> pd.DataFrame:
    """One test's figures, as a row per method and a column per metric."""
    return rows.pivot_table(index="method", columns="metric", values="value", sort=False).reset_index()


def sources(atlas: Atlas) -> pd.DataFrame:
    listed = pd.DataFrame(atlas.manifest["sources"]).rename(columns={"name": "source"})
    return listed.merge(atlas.table("tables/matched"), how="left").astype(
        {"matched": "Int64", "dropped": "Int64"}
    )

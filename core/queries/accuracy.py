"""The atlas's own evaluation, and its sources."""

import pandas as pd

from core.atlas.load import Atlas, per_atlas


@per_atlas
def _stacked(atlas: Atlas, name: str) -> pd.DataFrame:
    tables = [
        atlas.table(f"{stage}/{name}")
        for stage in atlas.manifest["stages"]
        if atlas.has(f"{stage}/{name}")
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


def by_method(rows: pd.DataFrame) -> pd.DataFrame:
    """One test's figures, as a row per method and a column per metric."""
    return rows.pivot_table(
        index="method", columns="metric", values="value", sort=False
    ).reset_index()


def sources(atlas: Atlas) -> pd.DataFrame:
    listed = pd.DataFrame(atlas.manifest["sources"]).rename(columns={"name": "source"})
    return listed.merge(atlas.table("tables/matched"), how="left").astype(
        {"matched": "Int64", "dropped": "Int64"}
    )

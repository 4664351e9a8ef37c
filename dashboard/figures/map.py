"""The map of all RNAs."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from core.atlas.load import Atlas
from core.dataset import LNCRNA, MIRNA, MRNA
from core.queries import clusters, expression, maps, terms
from core.queries.names import addresses
from core.queries.rows import KNOWN
from core.queries.similar import placed_genes
from dashboard.figures import style
from dashboard.figures.style import Figure, label, line, packed

SCALE = 10_000
"""Points travel as 16-bit integers, in units of 1 / SCALE."""
_TAG_SIZE = (0.055, 0.022)
_CLASS_NAMES = {MRNA: "Coding gene", MIRNA: "miRNA", LNCRNA: "lncRNA"}


class MapFigure:
    """Each `by_...` method gives the whole figure in one colouring."""

    def __init__(self, atlas: Atlas, settings: maps.Settings) -> None:
        self.atlas, self.settings, self.genes = atlas, settings, placed_genes(atlas)
        self.xy = np.clip(maps.points(atlas, settings) * SCALE, -32_000, 32_000)

    def by_class(self) -> Figure:
        classes = self.atlas.classes[self.genes]
        faint = (classes == LNCRNA) & ~self.atlas.arrays("embedding/vectors")["well_placed"]
        traces = [
            self._trace((classes == c) & ~faint, name, style.CLASS_COLOURS[c])
            for c, name in _CLASS_NAMES.items()
        ]
        return self._figure(
            [*traces[:2], self._trace(faint, "lncRNA, placed on little evidence", "#a5d2ee"), traces[2]]
        )

    def by_cluster(self) -> Figure:
        labels, n = (
            clusters.clustering(self.atlas, clusters.default_settings(self.atlas)).labels,
            len(style.SERIES),
        )
        return self._figure(
            self._trace(labels % n == i, f"Clusters {i + 1}, {i + 1 + n}, …", colour)
            | {
                "customdata": packed(labels[labels % n == i] + 1, "i2"),
                "hovertemplate": "%{text}, cluster %{customdata}<extra></extra>",
            }
            for i, colour in enumerate(style.SERIES)
        )

    def by_tissue(self) -> Figure:
        tissues = expression.top_tissue_of_all(self.atlas).reindex(self.genes)
        main = tissues.value_counts().index[: len(style.SERIES)]
        rest = self._trace(~tissues.isin(main).to_numpy(), "Another tissue, or barely expressed", style.PALE)
        return self._figure(
            [
                rest,
                *(
                    self._trace((tissues == t).to_numpy(), t, c)
                    for t, c in zip(main, style.SERIES, strict=False)
                ),
            ]
        )

    def by_term(self, go_id: str) -> Figure:
        chances = terms.probabilities(self.atlas, go_id).reindex(self.genes).to_numpy()
        scored = np.argsort(chances)[: np.count_nonzero(~np.isnan(chances))]
        trace = self._trace(scored, f"lncRNAs: {terms.term(self.atlas, go_id)['name']}", style.BLUE)
        colourbar = {"title": {"text": "Probability"}, "thickness": 10, "len": 0.4}
        trace["marker"] |= {
            "color": packed(chances[scored]),
            "colorscale": style.RAMP,
            "colorbar": colourbar,
            "size": 4,
        }
        return self._figure([self._trace(np.isnan(chances), "Not assessed", "#efe9df"), trace])

    def by_list(self, genes: np.ndarray, name: str) -> Figure:
        listed = np.isin(self.genes, genes)
        chosen = self._trace(listed, f"{name} ({listed.sum():,} on the map)", style.VERMILION)
        chosen["marker"] |= {"size": 7 if listed.sum() < 1000 else 4, "opacity": 0.9}
        return self._figure([self._trace(~listed, "Other RNAs", style.PALE), chosen])

    def overview(self, genes: np.ndarray, name: str) -> Figure:
        """`by_list` for a small space: only the listed genes are named."""
        drawn = self.by_list(genes, name)
        drawn["data"][0] |= {"text": None, "hoverinfo": "skip"}
        drawn["layout"]["annotations"] = []
        return drawn

    def with_new(self, places: pd.DataFrame) -> Figure:
        drawn = self.by_class()
        marker = {"color": style.VERMILION, "size": 12, "symbol": "diamond"}
        x, y = (places[axis].mul(SCALE).tolist() for axis in "xy")
        text = [style.plain(name) for name in places["query"]]
        drawn["data"].append(
            {
                "type": "scattergl",
                "mode": "markers",
                "x": x,
                "y": y,
                "text": text,
                "hoverinfo": "text",
                "marker": marker,
                "name": "Your transcripts",
            }
        )
        drawn["layout"]["annotations"] += [
            _name_tag(row.query[:24], row.x, row.y, style.VERMILION, yshift=16)
            for row in places.head(12).itertuples()
        ]
        return drawn

    def annotations(self, gene: int | None = None, partners: pd.DataFrame | None = None) -> dict[str, Any]:
        """The islands' names, and lines from a gene to its `partners`: solid if known, else dashed."""
        font = {"size": 11, "color": style.MUTED if gene is not None else style.INK}
        islands = maps.islands(self.atlas, self.settings).itertuples()
        tags = [
            label(row.name, row.x * SCALE, row.y * SCALE, font=font, bgcolor="rgba(255,255,255,0.75)")
            for row in islands
        ]
        own = maps.positions(self.atlas, self.settings, [] if gene is None else [gene])
        if own.empty or partners is None:
            return {"annotations": tags, "shapes": []}
        (x, y), shapes = own[["x", "y"]].iloc[0], []
        ends = maps.positions(self.atlas, self.settings, partners.gene.tolist()).merge(partners)
        # A tag that would cover another in the close view is stacked above it.
        places = ends[["x", "y"]].to_numpy()
        covered = np.tril((np.abs(places[:, None] - places) < _TAG_SIZE).all(axis=2), -1).sum(axis=1)
        for row, level in zip(ends.itertuples(), covered.tolist(), strict=True):
            dash = "solid" if row.status == KNOWN else "dash"
            shapes.append(
                line((x * SCALE, y * SCALE), (row.x * SCALE, row.y * SCALE), style.INK, 1, dash, opacity=0.6)
            )
            tags.append(_name_tag(row.name.removeprefix("hsa-"), row.x, row.y, style.INK, yshift=20 * level))
        pointer = {
            "showarrow": True,
            "ax": 0,
            "ay": -30,
            "arrowhead": 6,
            "arrowwidth": 2,
            "arrowcolor": style.VERMILION,
        }
        return {"annotations": [*tags, _name_tag(own.name[0], x, y, "#b34f00", **pointer)], "shapes": shapes}

    def around(self, gene: int) -> list[list[float]] | None:
        """The x and y ranges of a close view of a gene."""
        own = maps.positions(self.atlas, self.settings, [gene])
        return (
            [[float(own[axis][0] - 0.35) * SCALE, float(own[axis][0] + 0.35) * SCALE] for axis in "xy"]
            if len(own)
            else None
        )

    def _trace(self, rows: np.ndarray, name: str, colour: str) -> dict[str, Any]:
        return {
            "type": "scattergl",
            "mode": "markers",
            "name": style.plain(name),
            "x": packed(self.xy[rows, 0], "i2"),
            "y": packed(self.xy[rows, 1], "i2"),
            "text": addresses(self.atlas)[self.genes[rows]].tolist(),
            "hoverinfo": "text",
            "marker": {"color": colour, "size": 3.5, "opacity": 0.75},
        }

    def _figure(self, traces: Iterable[dict[str, Any]]) -> Figure:
        low, high = np.quantile(self.xy, [0.0002, 0.9998], axis=0) * 1.05
        xaxis, yaxis = (
            {"visible": False, "fixedrange": False, "range": [float(a), float(b)]}
            for a, b in zip(low, high, strict=True)
        )
        return style.figure(
            list(traces),
            showlegend=True,
            dragmode="pan",
            xaxis=xaxis,
            yaxis=yaxis,
            uirevision=str(self.settings),
            **self.annotations(),
        )


def _name_tag(name: str, x: float, y: float, colour: str, **more: Any) -> dict[str, Any]:
    return label(
        name, x * SCALE, y * SCALE, font={"size": 11, "color": "white"}, bgcolor=colour, borderpad=2, **more
    )

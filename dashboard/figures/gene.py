"""Figures of one gene: its expression, its locus, and miRNA sites along it."""

import pandas as pd

from core.rna2rna.sites import SITE_TYPES
from dashboard.figures import style
from dashboard.figures.style import Figure, figure, line, plain, rows_axis, titled

_SITE_MARKERS = (
    ("circle", style.PALE, 6),
    ("triangle-up", style.SKY, 9),
    ("square", style.BLUE, 8),
    ("diamond", style.VERMILION, 11),
)


def bars(
    labels: list[str], values: list[float], title: str, colours: str | list[str] = style.BLUE, **axis: object
) -> Figure:
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": list(range(len(labels))),
        "marker": {"color": colours},
        "hoverinfo": "x",
    }
    return figure([trace], 60 + 24 * len(labels), xaxis=titled(title, **axis), yaxis=rows_axis(labels))


def expression(levels: pd.DataFrame) -> Figure:
    return bars(levels.tissue.tolist(), levels.tpm.tolist(), f"TPM ({levels.source.iloc[0]})")


def locus(near: pd.DataFrame, gene: int, chromosome: str) -> Figure:
    rows = near.sort_values("start").assign(
        role=lambda r: r["class"].replace("mRNA", "Coding gene").mask(r.gene == gene, "This gene")
    )
    rows = rows.reset_index(drop=True)
    colours = {"This gene": style.VERMILION, "lncRNA": style.BLUE, "Coding gene": style.CLASS_COLOURS["mRNA"]}
    least = (rows.end.max() - rows.start.min()) / 150
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": role,
            "base": (part.start / 1e6).tolist(),
            "x": ((part.end - part.start).clip(lower=least) / 1e6).tolist(),
            "y": part.index.tolist(),
            "width": 0.5,
            "marker": {"color": colours[str(role)]},
            "hoverinfo": "skip",
        }
        for role, part in rows.groupby("role")
    ]
    xaxis = titled(f"Chromosome {plain(chromosome)} (Mb)")
    return figure(
        traces,
        84 + 24 * len(rows),
        xaxis=xaxis,
        yaxis=rows_axis(rows.name.tolist()),
        showlegend=True,
        barmode="overlay",
    )


def sites(found: pd.DataFrame, names: dict[int, str], transcript: str, length: int) -> Figure:
    """A row for each of the miRNAs in `names`."""
    row_of = {mirna: row for row, mirna in enumerate(names)}
    found = found[found.partner.isin(row_of)]
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": SITE_TYPES[code],
            "x": found.position[found.type == code].tolist(),
            "y": found.partner[found.type == code].map(row_of).tolist(),
            "marker": {"symbol": symbol, "color": colour, "size": size},
            "hovertemplate": f"{SITE_TYPES[code]} at %{{x:d}}<extra></extra>",
        }
        for code, (symbol, colour, size) in enumerate(_SITE_MARKERS)
        if (found.type == code).any()
    ]
    return figure(
        traces,
        90 + 24 * len(names),
        xaxis=titled(
            f"Position on {plain(transcript)} (nt)",
            range=[-0.01 * length, 1.01 * length],
            showgrid=False,
            tickformat=",d",
        ),
        yaxis=rows_axis(list(names.values())),
        shapes=[line((1, row), (length, row), style.RULE, 3, layer="below") for row in row_of.values()],
        showlegend=True,
    )

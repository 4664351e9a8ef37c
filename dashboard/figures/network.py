"""The neighbourhood graph: for Cytoscape on the page, and as a figure to print."""

from typing import Any

from core.atlas.load import Atlas
from core.queries import network
from core.queries.names import addresses
from dashboard.figures import style
from dashboard.figures.style import Figure, figure, label, line

Elements = list[dict[str, Any]]

NODES = {
    "query": ("This lncRNA", style.VERMILION, "ellipse", 30),
    "lncRNA": ("lncRNA", style.BLUE, "ellipse", 18),
    "protein": ("Protein", style.ORANGE, "rectangle", 17),
}
EDGES = {
    network.KNOWN: ("Known", style.INK, "solid"),
    network.PROPAGATED: ("Predicted by propagation", style.GREEN, "dashed"),
    network.FROM_CLIP: ("Predicted by the CLIP model", style.PINK, "dashed"),
    network.ALIKE: ("Alike: labels spread along it", "#97a1ab", "dotted"),
}
_PIXELS = 200

STYLESHEET = [
    {
        "selector": "node",
        "style": {
            "label": "data(label)",
            "font-size": 13,
            "color": style.INK,
            "text-valign": "bottom",
            "text-margin-y": 4,
            "text-outline-color": "white",
            "text-outline-width": 2.5,
        },
    },
    {"selector": "edge", "style": {"width": "data(width)", "curve-style": "straight"}},
    {"selector": ":selected", "style": {"overlay-opacity": 0.12}},
    *(
        {
            "selector": f'node[role = "{role}"]',
            "style": {"background-color": colour, "shape": shape, "width": size, "height": size},
        }
        for role, (_, colour, shape, size) in NODES.items()
    ),
    *(
        {"selector": f'edge[kind = "{kind}"]', "style": {"line-color": colour, "line-style": dash}}
        for kind, (_, colour, dash) in EDGES.items()
    ),
]


def elements(atlas: Atlas, graph: network.Graph) -> Elements:
    address = addresses(atlas)
    nodes = [
        {
            "data": {"id": address[row.gene], "label": row.name, "role": row.role},
            "position": {"x": _PIXELS * row.x, "y": -_PIXELS * row.y},
        }
        for row in graph.nodes.itertuples()
    ]
    edges = [
        {
            "data": {
                "id": f"{address[row.source]} {address[row.target]}",
                "source": address[row.source],
                "target": address[row.target],
                "kind": row.kind,
                "weight": row.weight,
                "width": 1.5 if row.kind == network.KNOWN else 1 + 3 * row.weight**1.5,
                "reason": row.reason,
            }
        }
        for row in graph.edges.itertuples()
    ]
    return nodes + edges


def printable(shown: Elements) -> Figure:
    """With each node where the user left it."""
    places = {
        e["data"]["id"]: (e["position"]["x"], -e["position"]["y"]) for e in shown if "role" in e["data"]
    }
    data = [element["data"] for element in shown]
    dashes = {"solid": "solid", "dashed": "dash", "dotted": "dot"}
    shapes = [
        line(
            places[d["source"]],
            places[d["target"]],
            EDGES[d["kind"]][1],
            0.6 * d["width"],
            dashes[EDGES[d["kind"]][2]],
            layer="below",
        )
        for d in data
        if "kind" in d
    ]
    traces: list[dict[str, Any]] = [
        {"mode": "lines", "name": name, "x": [], "y": [], "line": {"color": colour, "dash": dashes[dash]}}
        for name, colour, dash in EDGES.values()
    ]
    for role, (name, colour, shape, size) in NODES.items():
        points = [places[d["id"]] for d in data if d.get("role") == role]
        marker = {
            "color": colour,
            "size": 0.7 * size,
            "symbol": "square" if shape == "rectangle" else "circle",
        }
        traces.append(
            {
                "mode": "markers",
                "name": name,
                "x": [x for x, _ in points],
                "y": [y for _, y in points],
                "marker": marker,
            }
        )
    tags = [
        label(d["label"], *places[d["id"]], yshift=-17, bgcolor="rgba(255,255,255,0.7)")
        for d in data
        if "role" in d
    ]
    return figure(
        traces,
        520,
        xaxis=style.HIDDEN_AXIS,
        yaxis=style.HIDDEN_AXIS,
        shapes=shapes,
        annotations=tags,
        showlegend=True,
    )

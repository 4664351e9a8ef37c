"""The neighbourhood graph as GraphML, which Cytoscape opens."""

import io
from typing import Any

import networkx as nx


def as_graphml(elements: list[dict[str, Any]]) -> bytes:
    graph = nx.Graph()
    for element in elements:
        data = element["data"]
        if "role" in data:
            place = {axis: float(element["position"][axis]) for axis in "xy"}
            graph.add_node(data["id"], name=data["label"], role=data["role"], **place)
        else:
            graph.add_edge(
                data["source"],
                data["target"],
                interaction=data["kind"],
                weight=float(data["weight"]),
                reason=data["reason"],
            )
    content = io.BytesIO()
    nx.write_graphml(graph, content, named_key_ids=True)
    return content.getvalue()

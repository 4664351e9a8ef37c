"""The Gene Ontology's OBO file."""

from pathlib import Path
from typing import NamedTuple

import obonet
import pandas as pd

from core.ontology import ASPECTS
from core.sources.files import open_text

_ASPECT_OF_NAMESPACE = {name.replace(" ", "_"): aspect for aspect, name in ASPECTS.items()}


class Terms(NamedTuple):
    terms: pd.DataFrame
    parents: pd.DataFrame
    current: dict[str, str]
    """Each live, alternative or replaced id, and the live id that it means."""


def read_ontology(path: Path) -> Terms:
    with open_text(path) as text:
        graph = obonet.read_obo(text, ignore_obsolete=False)
    stanzas = {go_id: tags for go_id, tags in sorted(graph.nodes.items()) if "name" in tags}
    live = {go_id: tags for go_id, tags in stanzas.items() if tags.get("is_obsolete") != "true"}
    current: dict[str, str] = {}
    for go_id, tags in stanzas.items():
        successor = go_id if go_id in live else tags.get("replaced_by", [None])[0]
        if successor in live:
            current |= dict.fromkeys([go_id, *tags.get("alt_id", [])], successor)
    terms = [
        (go_id, tags["name"], _ASPECT_OF_NAMESPACE.get(tags.get("namespace"), ""))
        for go_id, tags in live.items()
    ]
    parents = sorted(
        (child, parent)
        for child, parent, relation in graph.edges(keys=True)
        if relation in ("is_a", "part_of") and child in live and parent in live
    )
    return Terms(
        pd.DataFrame(terms, columns=["go_id", "name", "aspect"]),
        pd.DataFrame(parents, columns=["go_id", "parent"]),
        current,
    )

"""The Disease Ontology, which gives databases that name diseases their own way one vocabulary."""

import re
from pathlib import Path

import networkx as nx
import obonet

from core.sources.files import open_text

_SAME_WORDS = {
    "neoplasm": "cancer",
    "tumor": "cancer",
    "gastric": "stomach",
    "colonic": "colon",
    "prostatic": "prostate",
}


class Diseases:
    def __init__(self, path: Path) -> None:
        with open_text(path) as text:
            self._graph = obonet.read_obo(text)
        self._ids: dict[str, str] = {}
        # A disease's own name beats another's synonym.
        for field in ("synonym", "alt_id", "name"):
            for disease, tags in sorted(self._graph.nodes.items()):
                spellings = (
                    [tags["name"], disease] if field == "name" and "name" in tags else tags.get(field, [])
                )
                exact = (
                    [s.split('"')[1] for s in spellings if '" EXACT' in s]
                    if field == "synonym"
                    else spellings
                )
                self._ids |= dict.fromkeys(map(_key, exact), disease)

    def __len__(self) -> int:
        return len(self._graph)

    def with_ancestors(self, name: str) -> list[str]:
        """The ids of the disease that a name or id means, and of all above it. Empty if it is unknown."""
        disease = self._ids.get(_key(name))
        return [disease, *sorted(nx.descendants(self._graph, disease))] if disease else []


def _key(name: str) -> str:
    """Ignores case, order and plurals, so that MeSH's `Carcinoma, Hepatocellular` finds its term."""
    words = (word.removesuffix("s") for word in re.findall(r"[a-z0-9]+", name.lower().replace("'s", "")))
    return " ".join(sorted(_SAME_WORDS.get(word, word) for word in words))

"""Look up a human lncRNA: what it binds, what it probably does, and how far to trust that.

Every query returns a DataFrame and takes `atlas`, a folder that `build` wrote. Without it,
`LNCLENS_ATLAS` or else the bundled atlas is used. Nothing heavy is imported until it is needed.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "lnclens.lookups": ("lookup", "partners", "functions", "similar", "term", "report"),
    "lnclens.own_data": (
        "enrich",
        "sheet",
        "pulldown",
        "predict",
        "place",
        "similar_to",
        "add_pairs",
        "propagate",
    ),
    "lnclens.building": ("build", "evaluate"),
    "core.errors": ("LnclensError", "InputError", "SourceError", "AtlasError"),
    "core.lplnp.model": ("LPLNP", "View", "AUTHORS_VIEWS"),
    "core.lplnp.ensemble": ("PartnerPredictor",),
    "core.mprnmf.factorisation": ("MPrNMF",),
    "core.rna2rna.training": ("Rna2rna",),
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}
__all__ = list(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'lnclens' has no attribute '{name}'")
    return getattr(import_module(_HOME_OF[name]), name)


def __dir__() -> list[str]:
    return __all__

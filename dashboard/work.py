"""The recomputations that a page can ask for. A job's process imports little more than this."""

import os
import time
from collections.abc import Callable
from typing import Any

from core.atlas.load import open_atlas
from core.errors import LnclensError
from core.queries import clusters, function_models, maps

RECOMPUTATIONS: dict[str, tuple[Any, Any]] = {
    "map": (maps.Settings, maps.recompute),
    "clusters": (clusters.Settings, clusters.recompute),
    "functions": (function_models.Settings, function_models.refit),
}


def give_way() -> None:
    """Pages come first when the cores are busy."""
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    if hasattr(os, "nice"):
        os.nice(max(0, 10 - os.nice(0)))


def recompute(set_progress: Callable[[tuple[str, str]], None], request: dict[str, Any]) -> dict[str, Any]:
    """Leaves the answer in the cache. The page then draws whatever its settings are by that time."""
    give_way()
    make_settings, compute = RECOMPUTATIONS[request["kind"]]
    values = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in request["settings"].items()
    }
    try:
        compute(open_atlas(), make_settings(**values), lambda done, step: set_progress((str(done), step)))
    except LnclensError as error:
        return {"problem": str(error), "at": time.time()}
    return {"at": time.time()}

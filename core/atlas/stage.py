"""What a step of the build takes and gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from core.atlas.format import Content
from core.dataset import Dataset
from core.progress import Progress


class Skipped(Exception):
    """The recipe has too little for this stage. The message says what is missing."""


def require(enough: bool, otherwise: str) -> None:
    if not enough:
        raise Skipped(otherwise)


@dataclass(frozen=True)
class Inputs:
    data: Dataset
    restricted: list[str]
    """The sources that may not be passed on."""
    parameters: Mapping[str, Any]
    seed: int
    earlier: Callable[[str], Any]
    """Reads an earlier stage's `stage/name`, and raises `Skipped` if there is none."""
    scratch: Path
    """A folder for checkpoints, which an interrupted build finds again."""
    progress: Progress

    @property
    def open_data(self) -> Dataset:
        return self.data.without(self.restricted)

    def may_share(self, rows: pd.DataFrame) -> bool:
        return not rows.source.isin(self.restricted).any()


@dataclass(frozen=True)
class Outputs:
    files: Mapping[str, Content]
    restricted: Mapping[str, Content] = field(default_factory=dict)
    """Files from which a restricted source could be read back. A full atlas holds them, in place
    of any of `files` with the same name; a redistributable one never does."""


@dataclass(frozen=True)
class Stage:
    """A step that reruns only when its tables, earlier stages, parameters or code change."""

    name: str
    run: Callable[[Inputs], Outputs]
    tables: tuple[str, ...]
    after: tuple[str, ...] = ()
    parameters: Mapping[str, Any] = field(default_factory=dict)
    stored: bool = True
    """False for a step whose files serve later stages only."""

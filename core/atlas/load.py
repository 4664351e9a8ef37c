"""Opens an atlas, and reads each file when it is first needed."""

import json
import os
from collections.abc import Callable
from functools import cache, cached_property, wraps
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from core import fingerprint
from core.atlas import format
from core.atlas.publish import set_aside
from core.dataset import Dataset
from core.errors import AtlasError
from core.genes import display_names
from core.paths import shipped

T = TypeVar("T")
_REMEDY = "Copy it again, or make a new one with `lnclens build`."


class Atlas:
    """A read-only folder of tables and fitted results. Files are named `stage/name`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = _read_manifest(folder)
        try:
            self.id: str = self.manifest["id"]
            self._files = {
                name.rsplit(".", 1)[0]: (folder / name, entry["sha256"])
                for name, entry in self.manifest["files"].items()
            }
            for name, entry in self.manifest["files"].items():
                if not (folder / name).is_file() or (folder / name).stat().st_size != entry["bytes"]:
                    raise self._damaged(f"{name} is missing or has the wrong size")
        except (KeyError, TypeError, AttributeError) as error:
            raise self._damaged(f"{format.MANIFEST} is incomplete") from error
        self._read = cache(self._read_checked)
        self.derived: dict[object, Any] = {}
        self.data = Dataset(lambda name: self.table(f"tables/{name}"))

    def has(self, name: str) -> bool:
        return name in self._files

    def table(self, name: str) -> pd.DataFrame:
        return self._read(name)

    def arrays(self, name: str) -> format.Arrays:
        return self._read(name)

    def document(self, name: str) -> dict[str, Any]:
        return self._read(name)

    @property
    def genes(self) -> pd.DataFrame:
        return self.data.genes

    @cached_property
    def labels(self) -> np.ndarray:
        """What to call each gene: its symbol, or else its id."""
        return display_names(self.genes).to_numpy(object)

    @cached_property
    def ids(self) -> np.ndarray:
        return self.genes.gene_id.to_numpy(object)

    @cached_property
    def classes(self) -> np.ndarray:
        codes, names = pd.factorize(self.genes["class"])
        return np.array(names, "U6")[codes]

    def _read_checked(self, name: str) -> Any:
        if name not in self._files:
            reason = self.manifest["stages"].get(name.split("/")[0], {}).get("skipped")
            raise AtlasError(
                f"This atlas has no {name}{f' ({reason})' if reason else ''}. "
                "Make one that has with `lnclens build`."
            )
        path, checksum = self._files[name]
        if not path.is_file() or fingerprint.of_file(path) != checksum:
            raise self._damaged(f"{name} has changed since the atlas was opened or built")
        return format.read(path)

    def _damaged(self, cause: str) -> AtlasError:
        return AtlasError(f"The atlas in {self.folder} is damaged: {cause}. {_REMEDY}")


def _read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / format.MANIFEST).read_bytes())
        version = int(manifest["format"])
    except OSError as error:
        raise AtlasError(
            f"There is no atlas in {folder}. Give a folder that `lnclens build` wrote."
        ) from error
    except (ValueError, KeyError, TypeError) as error:
        raise AtlasError(
            f"The atlas in {folder} is damaged: {format.MANIFEST} cannot be read. {_REMEDY}"
        ) from error
    if version > format.VERSION:
        raise AtlasError(
            f"The atlas in {folder} has the newer format {version}, and this lnclens reads "
            f"format {format.VERSION}. Upgrade lnclens."
        )
    return manifest


def open_atlas(folder: str | os.PathLike[str] | None = None) -> Atlas:
    """The atlas in `folder`, or else in `LNCLENS_ATLAS`, or else the bundled one."""
    path = Path(folder or os.environ.get("LNCLENS_ATLAS") or shipped("data") / "atlas").resolve()
    if not path.exists() and set_aside(path).exists():
        path = set_aside(path)  # A build was killed as it replaced this atlas.
    manifest = path / format.MANIFEST
    return _open(path, manifest.is_file() and manifest.stat().st_mtime_ns)


@cache
def _open(folder: Path, _written: int) -> Atlas:
    return Atlas(folder)


def per_atlas(derive: Callable[..., T]) -> Callable[..., T]:
    """Keep what a function derives from an atlas (and a few hashable arguments) with the atlas."""

    @wraps(derive)
    def remembered(atlas: Atlas, *args: object) -> T:
        if (derive, args) not in atlas.derived:
            atlas.derived[derive, args] = derive(atlas, *args)
        return atlas.derived[derive, args]

    return remembered

"""Keeps each stage's files under a key of everything that they depend on."""

import json
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from core import fingerprint
from core.atlas import format
from core.atlas.stage import Outputs, Skipped
from core.paths import cache_folder

_RECORD = "record.json"
_KEPT_VERSIONS = 8


@dataclass(frozen=True)
class Result:
    folder: Path
    checksums: dict[str, str]
    seconds: float
    skipped: str = ""
    reused: bool = False

    def files(self, *, restricted: bool = True) -> dict[str, Path]:
        """Paths by name without suffix, with or without the restricted ones."""
        paths = [self.folder / name for name in sorted(self.checksums)]
        return {path.stem: path for path in paths if restricted or path.parent.name == "open"}


def cached(stage: str, key: str, compute: Callable[[Path], Outputs]) -> Result:
    """The stored result for `key`, after calling `compute` with a scratch folder if need be."""
    folder = cache_folder("stages") / stage / key[:24]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        result = _stored(folder) or _store(folder, compute)
    finished = sorted(folder.parent.glob(f"*/{_RECORD}"), key=lambda path: path.stat().st_mtime)
    for record in finished[:-_KEPT_VERSIONS]:
        shutil.rmtree(record.parent, ignore_errors=True)
    return result


def _stored(folder: Path) -> Result | None:
    try:
        result = Result(folder, **json.loads((folder / _RECORD).read_bytes()), reused=True)
        if any(fingerprint.of_file(folder / n) != sum_ for n, sum_ in result.checksums.items()):
            return None
    except (OSError, ValueError, TypeError):
        return None
    (folder / _RECORD).touch()
    return result


def _store(folder: Path, compute: Callable[[Path], Outputs]) -> Result:
    for part in ("scratch", "open", "restricted"):
        (folder / part).mkdir(exist_ok=True)
    started, skipped = time.perf_counter(), ""
    try:
        outputs = compute(folder / "scratch")
    except Skipped as reason:
        outputs, skipped = Outputs({}), str(reason)
    checksums = {}
    for part, files in (("open", outputs.files), ("restricted", outputs.restricted)):
        for name, content in files.items():
            path = format.write(folder / part / name, content)
            checksums[f"{part}/{path.name}"] = fingerprint.of_file(path)
    seconds = round(time.perf_counter() - started, 1)
    format.write(folder / _RECORD, {"checksums": checksums, "seconds": seconds, "skipped": skipped})
    shutil.rmtree(folder / "scratch")
    return Result(folder, checksums, seconds, skipped)

"""How an atlas's files are written and read. Nothing here can run code from a file."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from safetensors.numpy import save_file

VERSION = 1
MANIFEST = "manifest.json"

Arrays = dict[str, np.ndarray]
Content: TypeAlias = pd.DataFrame | Mapping[str, Any]
"""A table (Parquet), named arrays (safetensors), or any other mapping (JSON)."""

_DTYPES = {"F": "f", "I": "i", "U": "u"}


def write(stem: Path, content: Content) -> Path:
    if isinstance(content, pd.DataFrame):
        path = stem.with_suffix(".parquet")
        content.to_parquet(path, index=False, compression="zstd", compression_level=9)
    elif content and all(isinstance(value, np.ndarray) for value in content.values()):
        path = stem.with_suffix(".safetensors")
        save_file({name: np.asarray(array, order="C") for name, array in content.items()}, path)
    else:
        path = stem.with_suffix(".json")
        path.write_bytes(json.dumps(content, indent=1).encode())
    return path


def read(path: Path) -> Any:
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    return _mapped(path) if path.suffix == ".safetensors" else json.loads(path.read_bytes())


def _mapped(path: Path) -> Arrays:
    """Read-only views of the file, which a server's workers share. The library would copy."""
    content = np.asarray(np.memmap(path, np.uint8, "r"))
    start = 8 + int(content[:8].view("<u8")[0])
    arrays = {}
    for name, entry in json.loads(content[8:start].tobytes()).items():
        kind, (first, last) = entry["dtype"], entry["data_offsets"]
        dtype = "?" if kind == "BOOL" else f"<{_DTYPES[kind[0]]}{int(kind[1:]) // 8}"
        arrays[name] = content[start + first : start + last].view(dtype).reshape(entry["shape"])
    return arrays

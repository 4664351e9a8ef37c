"""Where shipped files lie, and where lnclens may write."""

import os
from pathlib import Path

from platformdirs import user_cache_path

CORE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """`data` or `assets`: inside this package in a wheel, beside it in a checkout."""
    return CORE / folder if (CORE / folder).is_dir() else CORE.parent / folder


def cache_folder(purpose: str) -> Path:
    """A private folder under `LNCLENS_CACHE`, or else under the user's cache folder."""
    folder = Path(os.environ.get("LNCLENS_CACHE") or user_cache_path("lnclens")) / purpose
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder

"""Puts a new atlas in place whole, or not at all."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.atlas import format
from core.errors import InputError


def check_destination(out: Path) -> None:
    """Only an empty folder, or one that holds an atlas and nothing else, is ever replaced."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a new folder.")
    try:
        own = {format.MANIFEST, *json.loads((out / format.MANIFEST).read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        own = set()
    for path in out.rglob("*"):
        if path.is_file() and path.name != ".DS_Store" and path.relative_to(out).as_posix() not in own:
            raise InputError(
                f"{out} holds {path.name}, which is not part of an atlas. Give --out a new folder."
            )


def set_aside(out: Path) -> Path:
    """Where the old atlas lies for the instant between the two renames."""
    return out.with_name(f".{out.name}.replaced")


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """A folder to fill, which takes the place of `out` if the block succeeds."""
    out = out.resolve()
    partial = out.with_name(f".{out.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        yield partial
        check_destination(out)
        if out.exists():
            shutil.rmtree(set_aside(out), ignore_errors=True)
            out.rename(set_aside(out))
        partial.rename(out)
        shutil.rmtree(set_aside(out), ignore_errors=True)
    finally:
        shutil.rmtree(partial, ignore_errors=True)

"""A user's file, within the stated limits."""

import gzip
import io
import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from unicodedata import normalize

from charset_normalizer import from_bytes

from core.errors import InputError

LARGEST_FILE = 50_000_000
MOST_ROWS = 200_000


@dataclass(frozen=True)
class UserFile:
    """Its name, for messages, and its bytes once unpacked."""

    name: str
    content: bytes

    @classmethod
    def from_path(cls, path: str | os.PathLike[str]) -> Self:
        try:
            with Path(path).open("rb") as file:
                return cls.from_bytes(Path(path).name, file.read(LARGEST_FILE + 1))
        except OSError as error:
            raise InputError(f"Cannot open {path}: {error.strerror}. Check the path.") from error

    @classmethod
    def from_bytes(cls, name: str, content: bytes) -> Self:
        if content.startswith(b"\x1f\x8b") and len(content) <= LARGEST_FILE:
            try:
                content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST_FILE + 1)
            except (OSError, EOFError, zlib.error) as error:
                raise InputError(f"{name} is a damaged gzip file. Compress it again.") from error
        if len(content) > LARGEST_FILE:
            raise too_large(name)
        return cls(name, content)

    def text(self) -> str:
        decoded = from_bytes(self.content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
        if decoded is None or "\0" in (text := str(decoded)):
            raise self.problem("is not text. Save it as CSV, TSV, TXT or XLSX")
        text = (
            normalize("NFKC", text)
            .replace("\ufeff", "")
            .replace("\r\n", "\n")
            .replace("\r", "\n")
            .removesuffix("\x1a")
        )
        if not text.strip():
            raise self.problem("is empty. Choose a file with something in it")
        return text

    def problem(self, what: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}{f', line {line},' if line else ''} {what}.")

    def too_many_rows(self) -> InputError:
        return self.problem(f"has over {MOST_ROWS:,} rows. Filter or split it")


def too_large(name: str) -> InputError:
    return InputError(f"{name} is over {LARGEST_FILE // 10**6} MB, packed or unpacked. Filter or split it.")

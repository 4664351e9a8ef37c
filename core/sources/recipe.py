"""A recipe: which files an atlas is built from, and what each holds."""

import tomllib
from pathlib import Path, PurePosixPath
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from core import fingerprint
from core.errors import SourceError

Holds = Literal[
    "genes",
    "aliases",
    "mirnas",
    "sequences",
    "proteins",
    "expression",
    "top_tissues",
    "interactions",
    "ontology",
    "annotations",
    "families",
    "disease_ontology",
    "diseases",
    "gene_sets",
]
Support = Literal["validated", "curated", "high-throughput", "predicted site", "negative"]


class Source(BaseModel):
    """One file. `docs/recipes.md` explains each key."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    holds: Holds
    release: str
    licence: str
    redistributable: bool = False
    homepage: str = ""
    path: str = ""
    url: str = ""
    sha256: str | None = None
    optional: bool = False

    format: Literal["table", "gtf"] = "table"
    member: str = ""
    species: str = ""
    header: list[str] = []
    separator: str = "\t"
    columns: dict[str, str | list[str]] = {}
    where: dict[str, list[str]] = {}
    unless: dict[str, list[str]] = {}
    missing: list[str] = []
    match_aliases: bool = True
    rna_class: Literal["lncRNA", "miRNA", "mRNA"] | None = None

    region: Literal["transcript", "utr3", "protein"] = "transcript"
    library: str = ""
    coding_as: Literal["mRNA", "protein", "protein-mRNA"] = "mRNA"
    clip: bool = False
    support: Support = "curated"
    grades: dict[str, Support] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.path or self.url):
            raise ValueError("give a path or a url")
        if self.holds == "gene_sets" and (not self.library or self.library.startswith("go-")):
            raise ValueError("give the library a name of its own, not starting with go-")
        return self

    @property
    def file_name(self) -> str:
        return self.path or PurePosixPath(urlsplit(self.url).path).name

    @property
    def download_folder(self) -> str:
        """Differs by address and release, so that a changed recipe downloads anew."""
        return fingerprint.of_values(self.url, self.release)[:12]

    def remedy(self, path: Path) -> str:
        """What to do when this source fails."""
        fix = (
            f"Download it by hand from {self.url} and save it as {path}"
            if self.url
            else "Correct the file or the recipe"
        )
        return fix + (f', or do without it: --skip "{self.name}".' if self.optional else ".")


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    seed: int = 0
    lncrnas: list[str] = []
    stages: dict[str, dict[str, Any]] = {}
    sources: list[Source] = Field(alias="source")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len({source.name for source in self.sources}) < len(self.sources):
            raise ValueError("give each source its own name")
        return self

    @property
    def restricted(self) -> list[str]:
        """The names of the sources that may not be passed on."""
        return [source.name for source in self.sources if not source.redistributable]


def read_recipe(path: Path) -> Recipe:
    try:
        return Recipe.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
        raise SourceError(f"Cannot read the recipe {path}: {error}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(key + 1 if isinstance(key, int) else key) for key in first["loc"])
        raise SourceError(f"Correct '{place}' in the recipe {path}: {first['msg']}.") from error

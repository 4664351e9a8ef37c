"""A recipe: which files an atlas is built from, and what each holds."""

import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from core.errors import SourceError

Holds = Literal[
    "genes",
    "aliases",
    "mirnas",
    "sequences",
    "expression",
    "top_tissues",
    "interactions",
    "ontology",
    "annotations",
    "families",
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
    path: str

    separator: str = "\t"
    columns: dict[str, str | list[str]] = {}
    where: dict[str, list[str]] = {}
    missing: list[str] = []
    match_aliases: bool = True
    rna_class: Literal["lncRNA", "miRNA", "mRNA"] | None = None

    region: Literal["transcript", "utr3", "protein"] = "transcript"
    library: str = ""
    coding_as: Literal["mRNA", "protein"] = "mRNA"
    clip: bool = False
    support: Support = "curated"
    grades: dict[str, Support] = {}


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    seed: int = 0
    lncrnas: list[str] = []
    stages: dict[str, dict[str, Any]] = {}
    sources: list[Source] = Field(alias="source")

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

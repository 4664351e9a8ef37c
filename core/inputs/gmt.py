"""Gene sets in GMT: on each line a set's name, its description or id, and its genes."""

import re

import pandas as pd

from core.inputs.files import UserFile
from core.inputs.grid import read_grid

_MOST_MEMBERS = 3_000_000


def read_gmt(file: UserFile) -> pd.DataFrame:
    """A row per `term_id`, `term` and gene `name`."""
    grid = {line: cells for line, cells in read_grid(file).items() if not cells[0].startswith("#")}
    sets = {line: cells for line, cells in grid.items() if len(cells) > 2}
    if not sets:
        raise file.problem(
            "has no gene set. Put a name, a description and the genes on each line, with tabs between",
            min(grid, default=1),
        )
    for line in (
        line for line, cells in grid.items() if line > min(sets) and line not in sets and len(cells) > 1
    ):
        raise file.problem(
            "has a set with no gene after its name and description. Complete or remove it", line
        )
    if sum(map(len, sets.values())) > _MOST_MEMBERS:
        raise file.problem(f"has over {_MOST_MEMBERS:,} entries. Split it")
    seen: dict[str, list[str]] = {}
    for line, (name, _, *genes) in sets.items():
        if seen.setdefault(name, genes) != genes:
            raise file.problem(f"has a second set called '{name[:60]}'. Give each its own name", line)
    # The second field is an id only if every set has its own.
    ids = {cells[0]: cells[1] for cells in sets.values()}
    are_ids = len(set(ids.values())) == len(ids) and all(
        re.fullmatch(r"[A-Za-z:_-]+\d{4,}", id_) for id_ in ids.values()
    )
    rows = [
        (ids[name] if are_ids else name, name, gene) for name, genes in seen.items() for gene in genes if gene
    ]
    return pd.DataFrame(rows, columns=["term_id", "term", "name"], dtype="str")

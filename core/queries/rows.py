"""The columns of partner and function rows, which every interface shows."""

import numpy as np
import pandas as pd

KNOWN, PREDICTED = "known", "predicted"
KINDS = ("protein", "mirna", "mrna", "lncrna")
PARTNER_COLUMNS = [
    "query",
    "partner",
    "partner_id",
    "kind",
    "status",
    "support",
    "probability",
    "lift",
    "method",
    "evidence",
]
FUNCTION_COLUMNS = ["query", "go_id", "term", "aspect", "status", "probability", "lift", "method", "evidence"]


def no_predictions() -> pd.DataFrame:
    numbers = {"gene": np.empty(0, int), "probability": np.empty(0), "lift": np.empty(0)}
    return pd.DataFrame(numbers | dict.fromkeys(("method", "evidence"), np.empty(0, object)))


def rows_of(table: pd.DataFrame, column: str, gene: int) -> pd.DataFrame:
    return table[table[column].to_numpy() == gene]


def in_words(items: list[str], most: int = 4) -> str:
    """`a, b and c`, or `a, b and 5 more`."""
    shown = items if len(items) <= most else [*items[:most], f"{len(items) - most} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(number: int, noun: str) -> str:
    """`1 paper`, `2 papers`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

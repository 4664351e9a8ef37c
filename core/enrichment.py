"""Over-representation of gene sets: the hypergeometric test, with Benjamini-Hochberg."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import gammaln


def log_tail(overlap: np.ndarray, background: int, size: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    """ln P(X ≥ overlap), for `drawn` genes of a `background` in which `size` are in the set.

    It stays in logs, since p-values underflow in large clusters.
    """
    base = background + 1
    cases, which = np.unique(
        (np.asarray(overlap, np.int64) * base + np.asarray(size, np.int64)) * base
        + np.asarray(drawn, np.int64),
        return_inverse=True,
    )
    x, marked, n = cases // base**2, cases // base % base, cases % base
    factorial = gammaln(np.arange(background + 1) + 1.0)

    def choose(total: np.ndarray | int, part: np.ndarray) -> np.ndarray:
        return factorial[total] - factorial[part] - factorial[total - part]

    tail, pending = np.full(len(cases), -np.inf), np.arange(len(cases))
    while len(pending):
        term = choose(marked, x) + choose(background - marked, n - x) - choose(background, n)
        tail[pending] = np.logaddexp(tail[pending], term)
        going = (x < np.minimum(marked, n)) & (term > tail[pending] - 40)
        pending, x, marked, n = pending[going], x[going] + 1, marked[going], n[going]
    return np.minimum(tail, 0)[which]


def adjust(log_p: np.ndarray, groups: np.ndarray, tests: int) -> np.ndarray:
    """Benjamini-Hochberg in logs, within each group, of `tests` tests. Those not given have p = 1."""
    order = np.lexsort((log_p, groups))
    ranked = pd.Series(log_p[order])
    rank = ranked.groupby(groups[order]).cumcount() + 1
    stepped = (ranked + np.log(tests / rank))[::-1].groupby(groups[order][::-1]).cummin()[::-1]
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum(stepped, 0)
    return adjusted


def enrich(lists: sparse.sparray, sets: sparse.sparray) -> pd.DataFrame:
    """Tests each list against each set. Both have a column per gene of the background.

    Returns a row per `list` and `set` that overlap, best first within each list: the `overlap`, the
    set's `size`, the genes `drawn`, `log_p` and `log_adjusted`. Every set counts as a test.
    """
    overlaps = (lists.astype(np.int32) @ sets.astype(np.int32).T).tocoo()
    size, drawn = sets.sum(axis=1)[overlaps.col], lists.sum(axis=1)[overlaps.row]
    log_p = log_tail(overlaps.data, sets.shape[1], size, drawn)
    table = pd.DataFrame(
        {
            "list": overlaps.row,
            "set": overlaps.col,
            "overlap": overlaps.data,
            "size": size,
            "drawn": drawn,
            "log_p": log_p,
            "log_adjusted": adjust(log_p, overlaps.row, sets.shape[0]),
        }
    )
    return table.take(np.lexsort((overlaps.col, log_p, overlaps.row))).reset_index(drop=True)

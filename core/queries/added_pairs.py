"""What changes when a user's own lncRNA-protein pairs join the known ones. Nothing here is cached."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from core.atlas.load import Atlas
from core.dataset import LNCRNA, MRNA
from core.errors import InputError
from core.inputs.files import UserFile
from core.inputs.pairs import read_pairs
from core.queries import propagation, user_lists

_MOST_CELLS = 4_000_000
_SHOWN = 200


class Added(NamedTuple):
    pairs: np.ndarray
    """(lncRNA, protein) gene numbers."""
    matches: pd.DataFrame
    left_out: int
    """Rows that are not a known lncRNA with a coding gene."""

    def in_words(self) -> str:
        return (
            f"Added {len(self.pairs):,} pairs; {self.left_out:,} rows were not a lncRNA with a protein. "
            "Scores with added pairs are not calibrated, so they rank pairs and are no probabilities."
        )


def read(atlas: Atlas, file: UserFile) -> Added:
    rows = read_pairs(file)
    matches = user_lists.match(atlas, pd.unique(rows.to_numpy().ravel()).tolist())
    ends = rows.apply(lambda names: names.map(matches.set_index("query").gene)).to_numpy()
    ends = np.where(atlas.classes[ends[:, :1]] == MRNA, ends[:, ::-1], ends)
    usable = (ends >= 0).all(axis=1) & (atlas.classes[ends] == [LNCRNA, MRNA]).all(axis=1)
    if not usable.any():
        raise file.problem(
            "has no row with both a human lncRNA and a protein that the atlas knows. Check the names"
        )
    return Added(checked(atlas, ends[usable]), matches, int((~usable).sum()))


def checked(atlas: Atlas, pairs: ArrayLike) -> np.ndarray:
    """Distinct (lncRNA, protein) gene numbers, few enough to propagate while the user waits."""
    distinct = np.unique(np.array(pairs, int).reshape(-1, 2), axis=0)
    if distinct.min() < 0 or distinct.max() >= len(atlas.genes):
        raise InputError("Your added pairs belong to another atlas. Add them again.")
    if (len(set(distinct[:, 0])) + 250) * (len(set(distinct[:, 1])) + 250) > _MOST_CELLS:
        raise InputError(
            "These pairs have too many different lncRNAs and proteins to propagate at once. Add them to a "
            "recipe and build an atlas."
        )
    return distinct


def changes(atlas: Atlas, added: np.ndarray) -> pd.DataFrame:
    """The unknown pairs whose propagated score rose most, with the score `before` and `after`."""
    after = propagation.fit(atlas, propagation.Settings(), added)
    before = propagation.including(
        atlas, propagation.network_of(atlas, propagation.Settings()), after.lncrnas.tolist()
    )
    old = pd.DataFrame(before.model.predict(), before.lncrnas, before.proteins)
    old, new = (
        old.reindex(index=after.lncrnas, columns=after.proteins, fill_value=0).to_numpy(),
        after.model.predict(),
    )
    rise = (new - old) * (after.model.pairs_ == 0)
    best = np.argsort(-rise, axis=None, kind="stable")[:_SHOWN]
    row, column = at = np.unravel_index(best[rise.flat[best] > 1e-3], rise.shape)
    reasons = {}
    for lncrna in np.unique(row):
        proteins = column[row == lncrna].tolist()
        for protein, parts in zip(proteins, after.model.explain(lncrna, proteins), strict=True):
            reasons[lncrna, protein] = propagation.reason(atlas, after, parts)
    return pd.DataFrame(
        {
            "gene": after.lncrnas[row],
            "lncrna": atlas.labels[after.lncrnas[row]],
            "partner": after.proteins[column],
            "protein": atlas.labels[after.proteins[column]],
            "before": old[at],
            "after": new[at],
            "evidence": [reasons[pair] for pair in zip(row, column, strict=True)],
        }
    )

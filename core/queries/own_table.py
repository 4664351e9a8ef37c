"""The default protein-partner predictor, on any table of pairs and with no atlas."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.arrays import incidence, top_columns
from core.errors import InputError
from core.lplnp import features
from core.lplnp.ensemble import PartnerPredictor, side_traits
from core.lplnp.model import COMPOSITION, CTD, EXPRESSION, LPLNP
from core.queries.rows import in_words

MOST_CELLS = 20_000_000


class Propagated(NamedTuple):
    scores: pd.DataFrame
    notes: list[str]


def propagate(
    pairs: pd.DataFrame,
    transcripts: dict[str, str] | None = None,
    proteins: dict[str, str] | None = None,
    expression: pd.DataFrame | None = None,
    *,
    top: int | None = None,
    plain: bool = False,
) -> Propagated:
    """`lncrna`, `protein` and `score` of every pair not in `pairs`, best first for each lncRNA.

    A lncRNA that has a sequence or expression but no pair is scored too.
    """
    lncrnas, columns = _Names(pairs.lncrna), _Names(pairs.protein)
    notes: list[str] = []
    given = {
        "lncRNA FASTA": transcripts,
        "expression table": None if expression is None else expression.index,
    }
    rows = {
        what: lncrnas.match(list(names), what, notes, extend=True)
        for what, names in given.items()
        if names is not None
    }
    shape = (len(lncrnas.names), len(columns.names))
    if shape[0] * shape[1] > MOST_CELLS:
        raise InputError(
            f"{shape[0]:,} lncRNAs by {shape[1]:,} proteins is over {MOST_CELLS:,} pairs to score. Split "
            "the table."
        )
    known = (
        incidence(pd.factorize(pairs.lncrna)[0], pd.factorize(pairs.protein)[0], shape)
        .toarray()
        .astype(np.float32)
    )
    if known.all():
        raise InputError(
            "Every lncRNA is already paired with every protein, so nothing is left to predict. Add other "
            "lncRNAs or proteins."
        )

    views, sequences, levels = {}, None, None
    if transcripts is not None:
        sequences = _placed(transcripts.values(), rows["lncRNA FASTA"], shape[0])
        views[COMPOSITION] = 100 * features.composition(sequences)
    if expression is not None:
        levels = np.zeros((shape[0], expression.shape[1]))
        levels[rows["expression table"]] = expression
        views[EXPRESSION] = np.arcsinh(levels)
    if proteins is not None:
        views[CTD] = (
            features.ctd(
                _placed(proteins.values(), columns.match(list(proteins), "protein FASTA", notes), shape[1])
            )
            / 10
        )
    for name in [
        name for name, values in views.items() if len(np.unique(values[values.any(axis=1)], axis=0)) < 2
    ]:
        notes.append(f"The {name} view is left out: its values are the same for all.")
        del views[name]

    model = LPLNP().fit(known, views)
    predictor = (
        None if plain else PartnerPredictor().fit(known, traits=side_traits(sequences, levels), lplnp=model)
    )
    blended = predictor is not None and predictor.probabilities_ is not None
    notes.append(
        f"{shape[0]:,} lncRNAs, {shape[1]:,} proteins, {len(pairs):,} pairs, "
        f"the first being the lncRNA {lncrnas.names[0]} with the protein {columns.names[0]}. "
        f"Used {'LPLNP with a learned model' if blended else 'plain LPLNP'} on the views "
        f"{in_words(list(model.views_), 5)}."
    )
    best, scores = top_columns(
        np.where(known > 0, -1, np.maximum(predictor.scores_ if predictor else model.predict(), 0)),
        top or shape[1],
    )
    row, slot = np.nonzero(scores >= 0)
    table = {
        "lncrna": np.array(lncrnas.names, object)[row],
        "protein": np.array(columns.names, object)[best[row, slot]],
        "score": scores[row, slot].astype(float),
    }
    return Propagated(pd.DataFrame(table), notes)


class _Names:
    """The names in one column of the pairs, to which other files' names are matched."""

    def __init__(self, names: pd.Series) -> None:
        self.names = list(names.unique())
        self._paired = len(self.names)
        self._places = {name.upper(): place for place, name in enumerate(self.names)}

    def match(self, names: list[str], what: str, notes: list[str], *, extend: bool = False) -> np.ndarray:
        """Each name's place, or -1. A FASTA header may match by any field, with or without a version."""
        places = []
        for name in names:
            fields = [name.upper(), *re.split(r"[|\s]", name.upper())]
            spellings = [*fields, *(re.sub(r"\.\d+$", "", field) for field in fields)]
            place = next((self._places[spelling] for spelling in spellings if spelling in self._places), -1)
            if place < 0 and extend:
                place = self._places[name.upper()] = len(self.names)
                self.names.append(name)
            places.append(place)
        lacking = [self.names[place] for place in np.setdiff1d(np.arange(self._paired), places)]
        if len(lacking) == self._paired:
            raise InputError(
                f"No name in the {what} (such as '{names[0][:40]}') is in the pairs (such as "
                f"'{self.names[0][:40]}'). Use the same names in both."
            )
        if lacking:
            notes.append(
                f"The {what} lacks {in_words(lacking)}; the other views score "
                f"{'them' if lacking[1:] else 'it'}."
            )
        return np.array(places)


def _placed(sequences: Iterable[str], places: np.ndarray, n: int) -> list[str]:
    """The longest sequence of each place; empty where there is none."""
    placed = [""] * n
    for sequence, place in zip(sequences, places, strict=True):
        if place >= 0:
            placed[place] = max(placed[place], sequence, key=len)
    return placed

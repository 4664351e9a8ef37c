"""Protein partners from the model trained on CLIP."""

import numpy as np
import pandas as pd

from core.atlas.load import Atlas, per_atlas
from core.calibration import expected_from_popularity, priority
from core.queries.rows import no_predictions

METHOD = "CLIP model"
COMPLETED = "CLIP model with LPLNP"
_TRAITS = ("length", "sequence composition", "expression across tissues", "locus and how much it is studied")


def covered_proteins(atlas: Atlas) -> np.ndarray:
    return atlas.arrays("clip/predictions")["proteins"] if atlas.has("clip/predictions") else np.empty(0, int)


def place_of(genes: np.ndarray, gene: int) -> int | None:
    """Where a gene stands among sorted genes, if at all."""
    place = int(np.searchsorted(genes, gene))
    return place if place < len(genes) and genes[place] == gene else None


def proteins_of(atlas: Atlas, lncrna: int) -> pd.DataFrame:
    """Every protein that the model knows. An atlas that holds the lncRNA's own CLIP pairs uses them."""
    if not atlas.has("clip/predictions"):
        return no_predictions()
    stored = atlas.arrays("clip/predictions")
    if (
        atlas.has("clip/completed")
        and (row := place_of(atlas.arrays("clip/completed")["lncrnas"], lncrna)) is not None
    ):
        probabilities = atlas.arrays("clip/completed")["probabilities"][row]
        return as_rows(
            atlas,
            probabilities,
            COMPLETED,
            "Binds lncRNAs whose other CLIP partners are much like this one's",
        )
    if (row := place_of(stored["lncrnas"], lncrna)) is None:
        return no_predictions()
    rows = as_rows(atlas, stored["probabilities"][row], METHOD, "")
    return rows.assign(
        evidence=[_reason(atlas, p, t) for p, t in zip(rows.gene, _reasons(atlas)[row], strict=True)]
    )


def as_rows(atlas: Atlas, probabilities: np.ndarray, method: str, evidence: str) -> pd.DataFrame:
    stored, probability = atlas.arrays("clip/predictions"), probabilities.astype(float)
    lift = probability / expected_from_popularity(probability, stored["popularity"])
    return pd.DataFrame(
        {
            "gene": stored["proteins"],
            "probability": probability,
            "lift": lift,
            "method": method,
            "evidence": evidence,
        }
    )


def lncrnas_of(atlas: Atlas, protein: int, top: int) -> pd.DataFrame:
    """The `top` lncRNAs that a protein most likely binds."""
    if (column := place_of(covered_proteins(atlas), protein)) is None:
        return no_predictions()
    stored = atlas.arrays("clip/predictions")
    probability, lift = stored["probabilities"][:, column].astype(float), lifts(atlas)[:, column]
    rows = np.argsort(-priority(probability, lift), kind="stable")[:top]
    return pd.DataFrame(
        {
            "gene": stored["lncrnas"][rows],
            "probability": probability[rows],
            "lift": lift[rows],
            "method": METHOD,
            "evidence": [_reason(atlas, protein, trait) for trait in _reasons(atlas)[rows, column]],
        }
    )


@per_atlas
def lifts(atlas: Atlas) -> np.ndarray:
    """Of all the stored probabilities."""
    stored = atlas.arrays("clip/predictions")
    probabilities = stored["probabilities"].astype(np.float32)
    return probabilities / expected_from_popularity(probabilities, stored["popularity"])


@per_atlas
def _reasons(atlas: Atlas) -> np.ndarray:
    return atlas.table("clip/reasons").trait.to_numpy().reshape(-1, len(covered_proteins(atlas)))


@per_atlas
def _reach(atlas: Atlas) -> dict[int, str]:
    """How widely each protein binds, in words."""
    shares = atlas.arrays("clip/predictions")["popularity"]
    amounts = [f"{share:.0%}" if share >= 0.01 else "under 1%" for share in shares]
    return {
        int(protein): f"{atlas.labels[protein]} binds {amount} of lncRNAs in CLIP"
        for protein, amount in zip(covered_proteins(atlas), amounts, strict=True)
    }


def _reason(atlas: Atlas, protein: int, trait: int) -> str:
    return f"{_reach(atlas)[protein]}; " + (
        f"this one resembles them most in {_TRAITS[trait]}"
        if trait >= 0
        else "no trait of this one raises the chance"
    )

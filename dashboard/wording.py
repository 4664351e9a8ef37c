"""How numbers are written and explained, wherever they are shown."""

import pandas as pd

SCORES = {
    "Probability": "the chance that a source of the same kind would report this, measured on held-out data.",
    "Lift": "that probability over what popularity alone expects. Lists are ordered by both.",
}


def percent(probability: float) -> str:
    if pd.isna(probability):
        return ""
    return (
        f"{probability:.0%}"
        if probability >= 0.095
        else f"{probability:.1%}"
        if probability >= 0.001
        else "<0.1%"
    )


def times(lift: float) -> str:
    return "" if pd.isna(lift) else f"{lift:,.0f}×" if lift >= 10 else f"{lift:.1f}×"

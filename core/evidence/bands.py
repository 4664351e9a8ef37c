"""Bands of expression."""

import numpy as np

BANDS = ("not detected", "barely expressed", "low", "moderate", "high")
_BAND_STARTS = (1e-6, 1, 3, 20)


def expression_band(tpm: np.ndarray) -> np.ndarray:
    """Each row's place in `BANDS`, by its highest tissue: under 1, 3 or 20 TPM, or more."""
    return np.digitize(tpm.max(axis=1, initial=0), _BAND_STARTS)

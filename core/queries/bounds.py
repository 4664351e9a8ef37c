"""Checks on settings, made where the work is done, so that no interface can pass them by."""

from collections.abc import Collection

from core.errors import InputError


def within(what: str, value: object, bounds: tuple[float, float], *, whole: bool = False) -> None:
    number = isinstance(value, int) or (isinstance(value, float) and not whole)
    if not (number and isinstance(value, int | float) and bounds[0] <= value <= bounds[1]):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{what} must be {kind} from {bounds[0]:,} to {bounds[1]:,}.")


def one_of(what: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{what} must be one of: {', '.join(choices)}.")

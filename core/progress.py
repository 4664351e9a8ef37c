"""How long work tells its caller where it stands."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Takes the share done, from 0 to 1, and a few words on the current step."""


def silent(done: float, step: str) -> None:
    """Report to nobody."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Let one step report its own 0 to 1 as `start` to `end` of the whole."""
    return lambda done, step: progress(start + done * (end - start), step)

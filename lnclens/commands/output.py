"""Tables go to standard output; everything else goes to standard error."""

import io
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from core.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

_FORMATTED_UP_TO = 2000


def say(message: str) -> None:
    """One line, with nothing in it that a terminal would act on."""
    sys.stderr.write("".join(character if character.isprintable() else " " for character in message) + "\n")


def show(table: "pd.DataFrame") -> None:
    """Formatted on a terminal, else as TSV with a header."""
    from dashboard.export.tables import inert, write_delimited

    if sys.stdout.isatty() and len(table) <= _FORMATTED_UP_TO:
        from rich import box
        from rich.console import Console
        from rich.table import Column, Table
        from rich.text import Text

        formatted = Table(*(Column(name, overflow="fold") for name in table), box=box.SIMPLE_HEAD)
        for row in inert(table).astype(object).fillna("").itertuples(index=False):
            formatted.add_row(
                *(Text(f"{cell:.3g}" if isinstance(cell, float) else str(cell)) for cell in row)
            )
        Console().print(formatted)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        write_delimited(table, sys.stdout, "\t")
    for note in table.attrs.get("notes", []):
        say(note)


def progress_lines() -> Callable[[str], Progress]:
    """Each step's progress as a line every few seconds, which reads as well in a log as on a terminal."""

    def progress_of(name: str) -> Progress:
        started, last = time.monotonic(), 0.0
        say(f"{name}: started")

        def report(done: float, step: str) -> None:
            nonlocal last
            if done >= 1 or time.monotonic() - last > 5:
                last = time.monotonic()
                say(f"{name}: {done:4.0%} {step} ({last - started:.0f} s)")

        return report

    return progress_of

"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Atlas = Annotated[
    Path | None, Option(help="The atlas's folder. Default: LNCLENS_ATLAS, or else the bundled atlas.")
]
Names = Annotated[list[str], Argument(metavar="NAME...", help="Symbols, nicknames or ids.")]
Top = Annotated[int, Option(help="Predicted rows for each query and kind. Known rows always come.")]

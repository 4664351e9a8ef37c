"""The `lnclens` command."""

import os
import sys

import typer

from core.errors import LnclensError
from lnclens.commands import building, lookups, own_data, serving
from lnclens.commands.output import say

app = typer.Typer(
    help="Look up a human lncRNA: what it binds, what it probably does, and how far to trust that.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.callback(invoke_without_command=True)(serving.start)
for module in (serving, lookups, own_data, building):
    app.add_typer(module.app)


def main() -> None:
    try:
        sys.exit(app(standalone_mode=False))
    except LnclensError as error:
        say(f"lnclens: {error}")
        sys.exit(2)
    except typer.TyperException as error:
        say(f"lnclens: {error.format_message()} See `lnclens --help`.")
        sys.exit(2)
    except typer.Abort:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

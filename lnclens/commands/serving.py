"""The command that serves the app."""

import errno
import os
import threading
import webbrowser
from importlib.metadata import version
from typing import Annotated

from typer import Context, Exit, Option, Typer, echo

from core.errors import InputError
from lnclens.commands.options import Atlas
from lnclens.commands.output import say

app = Typer()


def start(
    context: Context,
    atlas: Atlas = None,
    show_version: Annotated[bool, Option("--version", help="Show the version.")] = False,
) -> None:
    if show_version:
        echo(version("lnclens"))
        raise Exit
    if atlas:
        os.environ["LNCLENS_ATLAS"] = str(atlas.resolve())
    if context.invoked_subcommand is None:
        serve()


@app.command()
def serve(
    host: Annotated[
        str, Option(help="The address to listen on. Only this computer can reach the default.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8050,
    browser: Annotated[bool, Option(help="Open the app in your browser.")] = True,
    atlas: Atlas = None,
) -> None:
    """Serve the app. `lnclens` alone does the same."""
    from waitress import create_server

    from dashboard.app import create_app

    if atlas:
        # Background jobs are processes of their own, and find the atlas the same way.
        os.environ["LNCLENS_ATLAS"] = str(atlas.resolve())
    dash_app = create_app(listening_on=host)
    try:
        server = create_server(
            dash_app.server,
            host=host,
            port=port,
            threads=8,
            max_request_body_size=dash_app.server.config["MAX_CONTENT_LENGTH"],
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use. Stop what uses it, or run `lnclens serve --port {port + 1}`."
            ) from error
        raise InputError(
            f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port."
        ) from error
    shown = "127.0.0.1" if host == "0.0.0.0" else f"[{host}]" if ":" in host else host
    address = (
        f"http://{shown}:{getattr(server, 'effective_port', port)}{dash_app.config.requests_pathname_prefix}"
    )
    say(f"lnclens is at {address} (Ctrl+C stops it)")
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()

"""The web server under the app: whom it answers, and its few plain addresses."""

import io
import os
import socket
from typing import Any

from flask import Flask, Response, abort, request, send_file
from flask_compress import Compress

from core.atlas.load import open_atlas
from core.errors import AtlasError, LnclensError
from core.inputs.files import LARGEST_FILE
from core.queries.names import find_lncrna
from dashboard.components.search import suggest

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
# Dash and Plotly need inline and generated code. Nothing may come from, or go to, another host.
_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"


def trusted_hosts(listening_on: str) -> list[str]:
    """Any other Host header is refused, so that no web page can reach a local server by DNS rebinding."""
    named = [host.strip() for host in os.environ.get("LNCLENS_HOSTS", "").split(",") if host.strip()]
    everywhere = listening_on in ("0.0.0.0", "::")
    return [
        *_LOOPBACK,
        *named,
        socket.gethostname().lower()
        if everywhere
        else f"[{listening_on}]"
        if ":" in listening_on
        else listening_on,
    ]


def create_server(listening_on: str, prefix: str) -> Flask:
    server = Flask(__name__, static_folder=None)
    server.config.update(
        TRUSTED_HOSTS=trusted_hosts(listening_on),
        # A table and a library of the largest size, each a third larger as base64.
        MAX_CONTENT_LENGTH=3 * LARGEST_FILE,
        COMPRESS_ALGORITHM=["br", "gzip"],
    )
    Compress(server)

    @server.after_request
    def protect(response: Response) -> Response:
        response.headers.update(
            {
                "Content-Security-Policy": _POLICY,
                "X-Content-Type-Options": "nosniff",
                "Referrer-Policy": "same-origin",
            }
        )
        return response

    def health() -> tuple[dict[str, str], int]:
        try:
            return {"status": "ok", "atlas": open_atlas().id}, 200
        except AtlasError:
            return {"status": "the atlas cannot be opened"}, 503

    for path in {"/healthz", f"{prefix}healthz"}:
        server.add_url_rule(path, view_func=health)

    @server.get(f"{prefix}suggest")
    def suggestions() -> dict[str, Any]:
        return suggest(open_atlas(), request.args.get("q", ""), request.args.get("scope", "all"))

    @server.get(f"{prefix}report/<name>")
    def report(name: str) -> Response:
        from dashboard.export.report import html_report

        atlas = open_atlas()
        try:
            lncrna = find_lncrna(atlas, name)
        except LnclensError as error:
            abort(404, str(error))
        page = io.BytesIO(html_report(atlas, lncrna).encode())
        return send_file(page, as_attachment=True, download_name=f"{atlas.labels[lncrna]}-report.html")

    return server

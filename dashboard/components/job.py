"""The bar that shows a recomputation's progress, and lets the user cancel it."""

import time
from dataclasses import asdict
from typing import Any

from dash import Input, Output, callback, ctx, dcc, html, set_props
from dash.development.base_component import Component

from core.errors import InputError
from dashboard import work

WHEN_DONE = (Input("job-done", "data"), Input("job-retry", "n_clicks"))
"""A drawing callback takes these last, and passes the first to `is_drawable`."""
_INTERVAL_MS = 250


def progress_bar(name: str) -> Component:
    parts = [
        html.Progress(id=f"{name}-progress", max=1),
        html.Span(id=f"{name}-step", role="status"),
        html.Button("Cancel", id=f"{name}-cancel"),
    ]
    return html.Div(parts, id=f"{name}-running", className="job", hidden=True)


def background(name: str) -> dict[str, Any]:
    """What makes a callback run in the background, under `progress_bar(name)`."""
    return {
        "background": True,
        "interval": _INTERVAL_MS,
        "progress": [Output(f"{name}-progress", "value"), Output(f"{name}-step", "children")],
        "progress_default": [None, "Starting…"],
        "running": [(Output(f"{name}-running", "hidden"), False, True)],
        "cancel": [Input(f"{name}-cancel", "n_clicks")],
        "prevent_initial_call": True,
    }


def job_bar() -> Component:
    """It belongs to the app's frame, so that a job goes on while the user reads another page."""
    stopped = [
        "These settings were not computed, so the view below is not theirs. ",
        html.Button("Try again", id="job-retry"),
    ]
    return html.Div(
        [
            progress_bar("job"),
            html.Div(stopped, id="job-stopped", className="job", hidden=True),
            dcc.Store("job-request"),
            dcc.Store("job-done"),
        ],
        className="jobs",
    )


def is_drawable(ready: bool, kind: str, settings: Any, done: dict[str, Any] | None) -> bool:
    """If the answer is not `ready`, this asks for it. The callback is called again when the job ends."""
    set_props("job-stopped", {"hidden": ready})
    if not ready and done and "problem" in done and ctx.triggered_id == "job-done":
        raise InputError(done["problem"])
    if not ready:
        set_props("job-request", {"data": {"kind": kind, "settings": asdict(settings), "at": time.time()}})
    return ready


callback(Output("job-done", "data"), Input("job-request", "data"), **background("job"))(work.recompute)

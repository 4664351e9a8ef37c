"""A place to drop a file or paste its text. The content stays in the browser; the server keeps none."""

import base64
from typing import Any

import pandas as pd
from dash import MATCH, ClientsideFunction, Input, Output, State, clientside_callback, dcc, html
from dash.development.base_component import Component

from core.errors import InputError
from core.inputs.files import LARGEST_FILE, UserFile, too_large
from core.queries import user_lists
from dashboard.components.table import column, table


def upload(name: str, title: str, placeholder: str) -> Component:
    chooser = dcc.Upload(
        [html.Button("Choose a file"), html.Span("or drop it here", id={"role": "file-name", "name": name})],
        id={"role": "file", "name": name},
        max_size=LARGEST_FILE,
        className="drop",
    )
    pasted = html.Label(
        [
            html.Span(f"{title}: paste here, or choose a file"),
            dcc.Textarea(id=text_id(name), placeholder=placeholder, rows=5, spellCheck=False),
        ],
        className="field",
    )
    limit: dict[str, Any] = {"data-largest": LARGEST_FILE, "data-refusal": str(too_large("That file"))}
    return html.Div([pasted, chooser], className="upload", **limit)


def text_id(name: str) -> dict[str, str]:
    return {"role": "pasted", "name": name}


def states(name: str) -> list[State]:
    """What `given` takes."""
    return [
        State(text_id(name), "value"),
        State({"role": "file", "name": name}, "filename"),
        State({"role": "file", "name": name}, "contents"),
    ]


def given(text: str | None, file_name: str | None, contents: str | None) -> UserFile | None:
    """Choosing a file empties the text, so any text is the newer of the two."""
    if text and text.strip():
        return UserFile.from_bytes("Your text", text.encode(errors="replace"))
    return (
        UserFile.from_bytes((file_name or "Your file")[:80], base64.b64decode(contents.partition(",")[2]))
        if contents
        else None
    )


def required(text: str | None, file_name: str | None, contents: str | None) -> UserFile:
    if not (file := given(text, file_name, contents)):
        raise InputError(
            "There is nothing to analyse yet. Paste something, choose a file, or try an example."
        )
    return file


def name_report(name: str, matches: pd.DataFrame) -> Component:
    """How many names matched, and a list of those that did not simply do so."""
    rows, tally = user_lists.needing_attention(matches), user_lists.tally(matches)
    if rows.empty:
        return html.P(tally)
    specs = [
        column("query", "Your name"),
        column("outcome", "Outcome"),
        column("note", "Why", grow=4, wrap=True),
    ]
    return html.Details(
        [html.Summary(f"{tally} See which."), table(name, rows, specs)],
        className="fold",
        open=bool((rows.outcome == "ambiguous").any()),
    )


clientside_callback(
    ClientsideFunction("lnclens", "fileChosen"),
    Output({"role": "pasted", "name": MATCH}, "value"),
    Output({"role": "file-name", "name": MATCH}, "children"),
    Input({"role": "file", "name": MATCH}, "contents"),
    State({"role": "file", "name": MATCH}, "filename"),
    prevent_initial_call=True,
)

"""What the tasks share: a button that runs one, and buttons that fill in an example and run it."""

from collections.abc import Callable, Mapping
from typing import Any

from dash import Input, Output, State, callback, html
from dash.development.base_component import Component

from core.atlas.load import Atlas, open_atlas
from dashboard.components.blocks import loading, note
from dashboard.components.upload import text_id

Example = Mapping[str, Callable[[Atlas], str] | None]
"""The text for each of a task's uploads; None empties it."""


class Task:
    def __init__(self, name: str, title: str, examples: Mapping[str, Example]) -> None:
        self.name, self.title, self._examples = name, title, list(examples)
        self.run, self.result = (Input(f"{name}-run", "n_clicks"), Output(f"{name}-result", "children"))
        for number, example in enumerate(examples.values()):
            self._offer(f"{name}-example-{number}", example)

    def form(self, purpose: str, *fields: Any) -> Component:
        examples = [
            html.Button(f"Example: {title}", id=f"{self.name}-example-{n}")
            for n, title in enumerate(self._examples)
        ]
        buttons = html.Div(
            [html.Button("Analyse", id=f"{self.name}-run", className="primary"), *examples],
            className="actions",
        )
        return html.Div(
            [html.Div([note(purpose), *fields, buttons], className="card"), loading(f"{self.name}-result")],
            className="stack",
        )

    def _offer(self, button: str, example: Example) -> None:
        @callback(
            *(Output(text_id(upload), "value", allow_duplicate=True) for upload in example),
            Output(f"{self.name}-run", "n_clicks", allow_duplicate=True),
            Input(button, "n_clicks"),
            State(f"{self.name}-run", "n_clicks"),
            prevent_initial_call=True,
        )
        def fill(_clicks: int, runs: int | None) -> list[Any]:
            return [*(make(open_atlas()) if make else "" for make in example.values()), (runs or 0) + 1]

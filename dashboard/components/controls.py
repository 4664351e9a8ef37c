"""Controls whose values are kept in the query string, so that a copied link opens the same view."""

from collections.abc import Mapping
from typing import Any

from dash import ALL, ClientsideFunction, Input, clientside_callback, dcc, html
from dash.development.base_component import Component

Query = Mapping[str, str]


class Controls:
    """One page's controls. Each starts from the query string, or else from its default."""

    def __init__(self, page: str) -> None:
        self.page = page

    def id(self, name: str) -> dict[str, str]:
        return {"page": self.page, "setting": name}

    def state_id(self, name: str) -> dict[str, str]:
        return {"page": self.page, "state": name}

    def inputs(self, *names: str) -> list[Input]:
        return [Input(self.id(name), "value") for name in names]

    def state(self, query: Query, name: str, default: str = "") -> Component:
        """A setting with no control of its own, such as the chosen gene."""
        return dcc.Store(self.state_id(name), data=query.get(name, default))

    def choice(self, query: Query, name: str, title: str, options: Mapping[str, str]) -> Component:
        value = query.get(name) if query.get(name) in options else next(iter(options), None)
        return group(
            title, dcc.RadioItems(dict(options), value, inline=True, id=self.id(name), className="segments")
        )

    def several(
        self, query: Query, name: str, title: str, options: tuple[str, ...], default: tuple[str, ...]
    ) -> Component:
        chosen = [
            option for option in options if option in (query[name].split(",") if name in query else default)
        ]
        return group(
            title, dcc.Checklist(list(options), chosen, inline=True, id=self.id(name), className="segments")
        )

    def number(self, query: Query, name: str, title: str, default: float | None, hint: str = "") -> Component:
        return number_field(self.id(name), title, _number(query.get(name), default), hint, pause=0.6)

    def slider(
        self, query: Query, name: str, title: str, default: float, marks: Mapping[Any, str], step: float
    ) -> Component:
        value = min(max(_number(query.get(name), default) or 0, min(marks)), max(marks))
        slider = dcc.Slider(
            min(marks),
            max(marks),
            step,
            value=value,
            marks=dict(marks),
            id=self.id(name),
            allow_direct_input=False,
        )
        return group(title, slider, "wide")


def number_field(
    component_id: Any, title: str, value: float | None, hint: str = "", *, pause: float = 0
) -> Component:
    """Its value is set `pause` seconds after typing. The server checks its bounds, and says what they are."""
    field = dcc.Input(
        value, type="number", id=component_id, debounce=pause or False, placeholder="default", step="any"
    )
    return html.Label([html.Span(title), field], className="field", title=hint)


def group(title: str, control: Component, extra_class: str = "") -> Component:
    return html.Fieldset([html.Legend(title), control], className=f"field {extra_class}")


def toolbar(*controls: Any, **props: Any) -> Component:
    return html.Div(list(controls), className="toolbar", **props)


def _number(text: str | None, default: float | None) -> float | None:
    try:
        value = float(text or "")
        return int(value) if value == int(value) else value
    except (ValueError, OverflowError):
        return default


clientside_callback(
    ClientsideFunction("lnclens", "keepInAddress"),
    Input({"page": ALL, "setting": ALL}, "value"),
    Input({"page": ALL, "state": ALL}, "data"),
)

"""Sections, notes, and the empty and error states."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from core.errors import LnclensError
from dashboard import wording


def heading(title: str, *lead: Any) -> Component:
    return html.Div([html.H1(title), html.P(list(lead), className="lead")], className="heading")


def section(title: str, *children: Any, method: str = "", **props: Any) -> Component:
    """Plain words first, with the method's name second."""
    return html.Section(
        [html.H2([title, " ", html.Small(method)] if method else title), *children], className="card", **props
    )


def columns(*children: Any) -> Component:
    return html.Div(list(children), className="columns")


def _with_commands(parts: Iterable[Any]) -> list[Any]:
    """Sets `a command` in a fixed-width face."""
    pieces = (part.split("`") if isinstance(part, str) else [part] for part in parts)
    return [
        html.Code(piece) if n % 2 else piece
        for split in pieces
        for n, piece in enumerate(split)
        if piece != ""
    ]


def note(*text: Any) -> Component:
    return html.P(_with_commands(text), className="note")


def empty(*text: Any) -> Component:
    return html.P(_with_commands(text), className="empty")


def problem(text: str) -> Component:
    return html.P(_with_commands([text]), className="problem", role="alert")


def scores_explained() -> Component:
    return note(
        *(part for name, meaning in wording.SCORES.items() for part in (html.B(name), f" is {meaning} "))
    )


def loading(component_id: str) -> Component:
    """A place for a callback's result, dimmed if it is slow to come."""
    overlay = {"visibility": "visible", "opacity": 0.4}
    return dcc.Loading(
        html.Div(id=component_id, className="result"),
        delay_show=400,
        overlay_style=overlay,
        type="dot",
        color="#0072b2",
    )


def or_problem(draw: Callable[..., Any]) -> Callable[..., Any]:
    """Shows a refusal where the result would be."""

    @wraps(draw)
    def drawn(*args: Any, **named: Any) -> Any:
        try:
            return draw(*args, **named)
        except LnclensError as error:
            return problem(str(error))

    return drawn

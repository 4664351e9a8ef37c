"""Tasks on a user's own data."""

from dash import dcc, html
from dash.development.base_component import Component

from core.inputs.files import LARGEST_FILE, MOST_ROWS
from dashboard.components.blocks import heading
from dashboard.components.controls import Query
from dashboard.components.links import href
from dashboard.tasks import gene_list, own_pairs, pulldown, transcripts

_TASKS = {module.TASK.name: module for module in (gene_list, pulldown, transcripts, own_pairs)}


def layout(query: Query) -> Component:
    chosen = _TASKS.get(query.get("task", ""), gene_list)
    tabs = [
        dcc.Link(
            module.TASK.title,
            href=href("/analyze", task=name),
            className="current" if module is chosen else "",
        )
        for name, module in _TASKS.items()
    ]
    lead = (
        f"Files of up to {LARGEST_FILE // 10**6} MB and {MOST_ROWS:,} rows, gzipped or not. They stay in "
        "this browser tab, and never enter a link."
    )
    return html.Div(
        [heading("Your data", lead), html.Nav(tabs, className="tabs"), chosen.form()], className="stack"
    )

"""Sortable, filterable tables, and their export."""

from collections.abc import Mapping, Sequence
from typing import Any

import dash_ag_grid as dag
import pandas as pd
from dash import ALL, MATCH, Input, Output, State, callback, ctx, dcc, html, no_update
from dash.development.base_component import Component

from core.errors import InputError
from dashboard.components.plot import download, save_buttons
from dashboard.export.tables import as_csv, as_xlsx

_PAGE = 12
_MOST_CELLS = 3_000_000


def column(
    field: str,
    title: str,
    *,
    link: str = "",
    number: str = "",
    grow: float = 1,
    wrap: bool = False,
    hint: str = "",
) -> dict[str, Any]:
    """`link` is the field that holds each cell's address; `number` is a d3 format."""
    spec: dict[str, Any] = {
        "field": field,
        "headerName": title,
        "headerTooltip": hint or title,
        "flex": grow,
        "minWidth": int(max(120 * min(grow, 1.5), 56 + 8 * len(title))),
    }
    if link:
        spec |= {"cellRenderer": "Link", "cellRendererParams": {"address": link}}
    if number:
        formatter = {"function": f"params.value == null ? '' : d3.format('{number}')(params.value)"}
        return spec | {"valueFormatter": formatter, "cellDataType": "number", "type": "rightAligned"}
    if wrap:
        spec |= {"wrapText": True, "autoHeight": True}
    return spec | {"tooltipField": field, "cellDataType": "text"}


def grid(rows: pd.DataFrame, columns: Sequence[Mapping[str, Any]], **props: Any) -> Component:
    fields = [spec["field"] for spec in columns] + [
        spec["cellRendererParams"]["address"] for spec in columns if "cellRenderer" in spec
    ]
    options = {
        "domLayout": "autoHeight",
        "pagination": len(rows) > _PAGE,
        "paginationPageSize": _PAGE,
        "paginationPageSizeSelector": False,
        "enableCellTextSelection": True,
        "tooltipShowDelay": 300,
        "tooltipShowMode": "whenTruncated",
        "rowHeight": 34,
        "headerHeight": 38,
    }
    return dag.AgGrid(
        rowData=rows[list(dict.fromkeys(fields))].to_dict("records"),
        columnDefs=list(columns),
        defaultColDef={"sortable": True, "filter": True, "suppressMovable": True},
        dashGridOptions=options | props.pop("options", {}),
        style={"height": None},
        **props,
    )


def table_buttons(name: str, rows: pd.DataFrame) -> Component:
    """The rows stay in the browser until they are asked for, so the server keeps nobody's results."""
    return save_buttons(
        "table", name, ("csv", "xlsx"), dcc.Store({"role": "table", "name": name}, data=rows.to_dict("list"))
    )


def table(
    name: str,
    rows: pd.DataFrame,
    columns: Sequence[Mapping[str, Any]],
    exported: Sequence[str] | None = None,
    **props: Any,
) -> Component:
    """A grid with its buttons. The `exported` columns default to the shown ones."""
    return html.Div(
        [
            grid(rows, columns, **props),
            table_buttons(name, rows[list(exported or [spec["field"] for spec in columns])]),
        ]
    )


@callback(
    Output({"role": "table-file", "name": MATCH}, "data"),
    Input({"role": "save-table", "name": MATCH, "format": ALL}, "n_clicks"),
    State({"role": "table", "name": MATCH}, "data"),
    prevent_initial_call=True,
)
def save(clicks: list[int | None], columns: dict[str, list[Any]]) -> Any:
    if not any(clicks):
        return no_update
    if sum(map(len, columns.values())) > _MOST_CELLS:
        raise InputError("This table is too large to save here. Use the command line.")
    name, file_format = ctx.triggered_id["name"], ctx.triggered_id["format"]
    return download(name, file_format, {"csv": as_csv, "xlsx": as_xlsx}[file_format](pd.DataFrame(columns)))

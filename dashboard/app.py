"""The application: its frame, and which page each address opens."""

import contextlib
import logging
import threading
from typing import Any
from urllib.parse import parse_qsl, unquote

from dash import (
    ClientsideFunction,
    Dash,
    Input,
    Output,
    callback,
    clientside_callback,
    dcc,
    html,
    set_props,
    strip_relative_path,
)
from dash.development.base_component import Component

from core.atlas.load import open_atlas
from core.errors import LnclensError
from core.paths import shipped
from core.queries import examples
from dashboard import jobs, server
from dashboard.components.blocks import heading, or_problem
from dashboard.components.job import job_bar
from dashboard.components.links import href, prefix
from dashboard.components.search import search_box, suggest
from dashboard.pages import accuracy, analyze, clusters, functions, network, rna, term
from dashboard.pages import map as map_page
from dashboard.profile import Profile

_PAGES = {
    "": ("Map", map_page),
    "clusters": ("Clusters", clusters),
    "functions": ("Functions", functions),
    "network": ("Network", network),
    "analyze": ("Your data", analyze),
    "accuracy": ("Accuracy", accuracy),
}
_NAMED_PAGES = {"rna": rna, "term": term}


def create_app(listening_on: str = "127.0.0.1") -> Dash:
    """Call it once in a process: Dash hands the pages' callbacks to the first app."""
    open_atlas()
    app = Dash(
        __name__,
        server=server.create_server(listening_on, prefix()),
        title="lnclens",
        update_title=None,
        assets_folder=str(shipped("assets")),
        url_base_pathname=prefix(),
        suppress_callback_exceptions=True,
        background_callback_manager=jobs.manager(),
        on_error=_show_error,
    )
    app.index_string = app.index_string.replace("<html>", '<html lang="en">')
    app.layout = _frame()
    threading.Thread(target=_warm_up, daemon=True).start()
    return app


def _frame() -> Component:
    pages = [dcc.Link(title, href=href(f"/{path}")) for path, (title, _) in _PAGES.items()]
    header = [
        dcc.Link("lnclens", href=href("/"), className="brand"),
        html.Nav(pages),
        search_box("Search", "Gene, miRNA or GO term"),
    ]
    return html.Div(
        [
            dcc.Location("address", refresh="callback-nav"),
            dcc.Store("own-pairs", storage_type="session"),
            html.A("Skip to the page", href="#page", className="skip"),
            html.Header(header),
            job_bar(),
            html.Div(id="notice", role="alert"),
            html.Main(id="page", tabIndex="-1"),
        ]
    )


@callback(Output("page", "children"), Input("address", "pathname"), Input("address", "search"))
@or_problem
def route(pathname: str, search: str | None) -> Any:
    path, _, name = strip_relative_path(pathname).partition("/")
    query = dict(parse_qsl((search or "")[1:2000], keep_blank_values=True))
    if path in _NAMED_PAGES and name:
        return _NAMED_PAGES[path].layout(unquote(name)[:200])
    if path in _PAGES and not name:
        return _PAGES[path][1].layout(query)
    return heading(
        "No such page", "Search for a gene above, or ", dcc.Link("go to the map", href=href("/")), "."
    )


clientside_callback(ClientsideFunction("lnclens", "pageOpened"), Input("page", "children"))


def _show_error(error: Exception) -> None:
    if isinstance(error, LnclensError) or jobs.BUSY in str(error):
        message = str(error) if isinstance(error, LnclensError) else jobs.BUSY
    else:
        logging.getLogger(__name__).error("A callback failed", exc_info=error)
        message = "Something went wrong. Try again; if it goes on, the server's log has the details."
    set_props("notice", {"children": message})


def _warm_up() -> None:
    """Reads what the first search and the first click need, while the browser is still loading."""
    with contextlib.suppress(LnclensError):
        atlas = open_atlas()
        suggest(atlas, "NEAT", "all")
        for gene in examples.lncrnas(atlas)[:1]:
            _ = Profile(atlas, gene).summary

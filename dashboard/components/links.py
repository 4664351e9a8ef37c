"""Links inside the app, under its URL prefix, and out of it."""

import os
from urllib.parse import quote, urlencode

from dash import dcc, html
from dash.development.base_component import Component

from core.atlas.load import Atlas
from core.queries.names import addresses


def prefix() -> str:
    """Where the app lives, with a slash at each end. A job's process has no app to ask."""
    return f"/{os.environ.get('LNCLENS_PREFIX', '').strip('/')}/".replace("//", "/")


def href(path: str, **query: object) -> str:
    return prefix() + path.removeprefix("/") + (f"?{urlencode(query)}" if query else "")


def gene_href(atlas: Atlas, gene: int) -> str:
    return href(f"/rna/{quote(addresses(atlas)[gene], safe='')}")


def term_href(go_id: str) -> str:
    return href(f"/term/{quote(go_id, safe=':')}")


def gene_link(atlas: Atlas, gene: int) -> Component:
    return dcc.Link(atlas.labels[gene], href=gene_href(atlas, gene))


def term_link(go_id: str, name: str) -> Component:
    return dcc.Link(name, href=term_href(go_id))


def outside(text: str, url: str) -> Component | str:
    """An atlas is a file that people pass around, so only a web address in it becomes a link."""
    return (
        html.A(text, href=url, target="_blank", rel="noreferrer", className="outside")
        if url.startswith(("https://", "http://"))
        else text
    )


def listed(links: list[Component | str], separator: str = ", ") -> list[Component | str]:
    return [part for link in links for part in (separator, link)][1:]

"""`human.toml`, pointed at a loopback server that serves the made-up world, and the atlas built from it."""

import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import lnclens
from core.atlas.load import open_atlas
from core.paths import shipped
from core.sources.recipe import read_recipe
from tests.support import world

HUMAN = shipped("data") / "recipes" / "human.toml"
QUICK = """
[stages]
embedding = { steps = 100, batch_size = 64 }
blind_embedding = { steps = 20, batch_size = 64 }
map_accuracy = { steps = 20, batch_size = 64 }
clusters = { k = [6] }
"""


class Upstream:
    """`faults` maps a file name to "cut", a status, or the bytes to send in its place."""

    def __init__(self):
        self.files, self.faults, self.asked = world.files(), {}, []

    def answer(self, request):
        name = request.path.lstrip("/")
        self.asked.append(name)
        fault = self.faults.get(name)
        content = fault if isinstance(fault, bytes) else self.files[name]
        request.send_response(fault if isinstance(fault, int) else 200)
        request.send_header("Content-Length", str(len(content)))
        request.end_headers()
        request.wfile.write(content[: len(content) // 2] if fault == "cut" else content)


@contextmanager
def upstream_and_recipe(folder):
    upstream = Upstream()
    handler = type(
        "Handler",
        (BaseHTTPRequestHandler,),
        {"do_GET": lambda request: upstream.answer(request), "log_message": lambda *_: None},
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        local = {
            s.url: f"http://127.0.0.1:{server.server_port}/{s.file_name}" for s in read_recipe(HUMAN).sources
        }
        recipe = folder / "local.toml"
        recipe.write_text(
            re.sub(r'(?m)^url = "(.*)"', lambda found: f'url = "{local[found[1]]}"', HUMAN.read_text())
            + QUICK
        )
        assert all(source.url.startswith("http://127.0.0.1:") for source in read_recipe(recipe).sources)
        yield upstream, recipe
        server.shutdown()


@pytest.fixture
def served(tmp_path):
    with upstream_and_recipe(tmp_path) as pair:
        yield pair


@pytest.fixture(scope="session")
def small_recipe(tmp_path_factory):
    with upstream_and_recipe(tmp_path_factory.mktemp("recipe")) as (_, recipe):
        yield recipe


@pytest.fixture(scope="session")
def small_atlas(small_recipe):
    lnclens.build(small_recipe, out=small_recipe.parent / "atlas")
    return open_atlas(small_recipe.parent / "atlas")

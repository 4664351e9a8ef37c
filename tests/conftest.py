import os
from pathlib import Path

import pytest
from hypothesis import settings

from core.atlas.load import open_atlas
from core.paths import shipped
from core.queries.names import find

settings.register_profile("seeded", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("seeded")
pytest_plugins = ["tests.support.small_atlas", "tests.support.browser"]


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    for name in [name for name in os.environ if name.startswith("LNCLENS_")]:
        del os.environ[name]
    os.environ["LNCLENS_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared():
    """Data that may not be committed, read where it lies."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the data that may not be redistributed is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def atlas():
    return open_atlas(shipped("data") / "atlas")


@pytest.fixture(scope="session")
def gene(atlas):
    return lambda name: find(atlas, name)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share the small atlas run in one process, so that it is built once."""
    for item in items:
        if "small_atlas" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("small_atlas"))

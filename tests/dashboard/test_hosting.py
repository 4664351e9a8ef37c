import shutil
import sys

import psutil
import pytest
import requests
from playwright.sync_api import expect

from tests.support.browser import watched_page
from tests.support.servers import app_server, free_port, gunicorn, running


def test_a_foreign_host_header_is_refused(app):
    for path in ("/", "/healthz", "/_dash-layout", "/suggest?q=NEAT", "/assets/frame.css"):
        assert requests.get(app + path, headers={"Host": "evil.example"}).status_code == 400
        assert requests.get(app + path, headers={"Host": "localhost:8050"}).status_code == 200


def test_gunicorn_serves_under_a_prefix_and_outlives_a_worker(browser, atlas):
    with (
        gunicorn(LNCLENS_PREFIX="tools/lnclens", LNCLENS_HOSTS="lab.example") as (address, master),
        watched_page(browser, address) as page,
    ):
        assert requests.get(f"{address}/healthz", headers={"Host": "lab.example"}).json() == {
            "status": "ok",
            "atlas": atlas.id,
        }
        psutil.Process(master.pid).children()[0].kill()
        page.goto("/tools/lnclens/functions?model=plain&alpha=0.7")
        expect(page.locator("#functions-result")).to_contain_text("α = 0.7")
        page.locator("#functions-result h2 a").click()
        expect(page.locator(".summary")).to_contain_text("HOTAIRM1")
        assert page.url.endswith("/tools/lnclens/rna/HOTAIRM1")


def test_jobs_are_bounded_and_a_killed_one_costs_one_retry(browser, tmp_path):
    options = {"LNCLENS_JOBS": "1", "LNCLENS_CACHE": str(tmp_path)}
    with (
        app_server(**options) as (address, server),
        watched_page(browser, address) as first,
    ):
        with first.expect_request(lambda request: "cacheKey" in request.url):
            first.goto("/clusters?k=3")
        (job,) = [
            child
            for child in psutil.Process(server.pid).children()
            if "spawn_main" in " ".join(child.cmdline())
        ]
        job.suspend()
        with watched_page(browser, address) as second:
            second.goto("/clusters?k=4")
            expect(second.locator("#notice")).to_contain_text("busy")
        job.kill()
        first.get_by_role("button", name="Try again").click()
        expect(first.locator("main")).to_contain_text("of 3 clusters")


@pytest.mark.skipif(not shutil.which("redis-server"), reason="redis-server is not installed")
def test_celery_runs_the_jobs_of_a_server_with_another_disk(browser, small_atlas, tmp_path):
    port = free_port()
    common = {"LNCLENS_REDIS_URL": f"redis://127.0.0.1:{port}/0", "LNCLENS_ATLAS": str(small_atlas.folder)}
    worker = [sys.executable, "-m", "celery", "-A", "lnclens.wsgi:celery", "worker"]
    with (
        running(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], port, tmp_path),
        running(worker, LNCLENS_CACHE=str(tmp_path / "worker"), **common),
        app_server(LNCLENS_CACHE=str(tmp_path / "server"), **common) as (address, server),
        watched_page(browser, address) as page,
    ):
        page.goto("/clusters?k=4")
        expect(page.locator("main")).to_contain_text("of 4 clusters")
        page.goto("/analyze?task=transcripts")
        page.get_by_text("Example:").click()
        expect(page.locator("#transcripts-result")).to_contain_text("only roughly")
        assert not psutil.Process(server.pid).children()

"""Thirty users browse a two-worker server on loopback for five minutes, during two recomputations.

The requests are a real browser's, recorded once and replayed with other genes.
"""

import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import requests

from benchmarks.measure import header, row, seconds
from core.atlas.load import open_atlas
from tests.support.browser import chromium, watched_page
from tests.support.servers import gunicorn

USERS, SECONDS, READING_SECONDS = 30, 300, (3, 12)
_VIEWS = (
    "/?gene=NORAD",
    "/rna/NORAD",
    "/rna/NORAD",
    "/functions?lncrna=NORAD",
    "/network?lncrna=NORAD",
    "/term/GO:0006954",
)


def record(page):
    """The callback requests behind each view."""
    views = []
    page.on("request", lambda request: "_dash-update" in request.url and views[-1].append(request.post_data))
    for path in _VIEWS:
        views.append([])
        page.goto(path)
        page.wait_for_load_state("networkidle")
        page.wait_for_timeout(1500)
    return [list(view) for view in views]


def keep_recomputing(address, body, first, deadline):
    """Asks for a new t-SNE whenever the last is done. Returns how many were started."""
    started = 0
    while time.monotonic() < deadline:
        body["inputs"][0]["value"]["settings"]["neighbours"] = first + 2 * started
        handles, started = (requests.post(f"{address}/_dash-update-component", json=body).json(), started + 1)
        while time.monotonic() < deadline:
            time.sleep(1)
            answer = requests.post(
                f"{address}/_dash-update-component",
                json=body,
                params={key: handles[key] for key in ("cacheKey", "job")},
            )
            if answer.status_code != 200 or "response" in answer.json():
                break
    return started


def browse(address, views, genes, seed, deadline):
    rng, outcomes = random.Random(seed), []
    with requests.Session() as session:
        while time.sleep(rng.uniform(*READING_SECONDS)) or time.monotonic() < deadline:
            name = rng.choice(genes)
            answers = [session.get(f"{address}/suggest", params={"q": name[:length]}) for length in (3, 6)]
            answers += [
                session.post(
                    f"{address}/_dash-update-component", json=json.loads(body.replace("NORAD", name))
                )
                for body in rng.choice(views)
            ]
            outcomes += [
                (answer.elapsed.total_seconds(), not answer.ok or "went wrong" in answer.text)
                for answer in answers
            ]
    return outcomes


def run(sources):
    atlas = open_atlas()
    genes = list(atlas.ids[atlas.data.of_class("lncRNA")])
    with tempfile.TemporaryDirectory() as cache, gunicorn(LNCLENS_CACHE=cache) as (address, master):
        with chromium() as browser, watched_page(browser, address) as page:
            views = record(page)
            with page.expect_request(lambda request: "job-request" in (request.post_data or "")) as asked:
                page.goto("/?neighbours=10")
            job = asked.value.post_data
            page.locator("#job-cancel").click()
            page.get_by_role("button", name="Try again").wait_for()
        workers, deadline, memory, jobs = (
            psutil.Process(master.pid).children(),
            time.monotonic() + SECONDS,
            [],
            [],
        )
        with ThreadPoolExecutor(USERS + 2) as pool:
            recomputing = [
                pool.submit(keep_recomputing, address, json.loads(job), first, deadline) for first in (20, 21)
            ]
            users = [pool.submit(browse, address, views, genes, seed, deadline) for seed in range(USERS)]
            for _ in range(5):
                time.sleep(SECONDS / 5 - 1)
                memory.append(sum(worker.memory_info().rss for worker in workers) / 1e9)
                jobs.append(
                    sum(
                        child.status() != "zombie" and child.nice() > 0
                        for worker in workers
                        for child in worker.children()
                    )
                )
        times, failed = np.array([outcome for user in users for outcome in user.result()]).T
    header(
        "Requests",
        "Errors",
        "Median",
        "95th percentile",
        "Workers' memory by the minute (GB)",
        "Jobs running by the minute",
        "Jobs started",
    )
    row(
        f"{len(times):,}",
        int(failed.sum()),
        seconds(np.median(times)),
        seconds(np.quantile(times, 0.95)),
        ", ".join(f"{gb:.2f}" for gb in memory),
        jobs,
        sum(job.result() for job in recomputing),
    )

"""The app in Chromium, with the bundled atlas."""

import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from benchmarks import inputs
from benchmarks.measure import header, row, seconds, timed
from core.atlas.load import open_atlas
from core.queries.names import addresses
from tests.support.browser import chromium, point_of, wait_for_map, watched_page
from tests.support.servers import app_server

# From the user's last action to the moment that an element holds a text, by the browser's own clock.
_STOPWATCH = """([selector, text]) => {
    let started = performance.now();
    for (const kind of ['mouseup', 'input'])
        addEventListener(kind, () => started = performance.now(), {capture: true, once: true});
    window.stopwatch = new Promise(stop => {
        const watch = new MutationObserver(() => {
            if (!document.querySelector(selector)?.textContent.includes(text)) return;
            watch.disconnect();
            stop(performance.now() - started);
        });
        watch.observe(document.body, {childList: true, characterData: true, subtree: true});
    });
}"""


def until(page, selector, text, action):
    page.evaluate(_STOPWATCH, [selector, text])
    action()
    return (
        page.evaluate("Promise.race([window.stopwatch, new Promise((_, fail) => setTimeout(fail, 120000))])")
        / 1000
    )


def spread(name, times):
    row(name, len(times), seconds(np.median(times)), seconds(np.quantile(times, 0.95)))


def clicks(page, names):
    times = []
    for name in names:
        page.mouse.move(*point_of(page, name), steps=2)
        page.wait_for_timeout(250)
        # In a crowd, the point under the pointer may be a neighbour.
        for hovered in page.locator(".hovertext").all_text_contents():
            if f"gene={hovered}" not in page.url:
                times.append(until(page, ".panel h1", hovered, lambda: (page.mouse.down(), page.mouse.up())))
                page.wait_for_timeout(500)
    return times


def recomputations(page):
    def choose(label):
        return lambda: page.locator(".segments").get_by_text(label, exact=True).click()

    page.goto("/functions?model=plain")
    page.get_by_text("α = 1").wait_for()
    fresh = [
        until(
            page,
            "#functions-result",
            f"α = {alpha}",
            lambda a=alpha: page.get_by_label("Pull of the links").fill(a),
        )
        for alpha in ("0.41", "2.3", "3.7")
    ]
    spread("MPrNMF refitted for a new α, from the last keystroke", fresh)
    cached = []
    for _ in range(10):
        until(page, "#functions-result", "learned model", choose("Best (calibrated)"))
        page.wait_for_timeout(400)
        cached.append(until(page, "#functions-result", "α = 3.7", choose("Plain MPrNMF")))
        page.wait_for_timeout(400)
    spread("A cached recomputation", cached)
    page.goto("/clusters")
    page.get_by_text("of 500 clusters").wait_for()
    spread(
        "K-means and enrichment for a new k",
        [
            until(page, "main", f"of {k} clusters", lambda k=k: page.get_by_label("Clusters (k)").fill(k))
            for k in ("151", "303")
        ],
    )


def pages(page, names):
    def visit(path):
        return lambda: page.evaluate("href => dash_clientside.set_props('address', {href})", path)

    for title, path, selector in (
        ("An RNA's page", "/rna/", "main"),
        ("Functions", "/functions?lncrna=", "#functions-result"),
        ("Network", "/network?lncrna=", "#network-title"),
    ):
        times = []
        for name in names:
            until(page, "h1", "No such", visit("/none"))
            times.append(until(page, selector, name, visit(path + name)))
            page.wait_for_timeout(300)
        spread(title, times)


def uploads(page, sources):
    header("Upload: usual size, ten times", "Browser", "Browser, 10x")
    tasks = {
        "table: 6,000, 60,000 rows": ("list", "table", "from annotations"),
        "pull-down: 100, 1,000": ("pulldown", "proteins", "Ranked for"),
        "pairs: 50, 500": ("pairs", "own", "What changed"),
        "transcripts: 100, 1,000": ("transcripts", "fasta", "only roughly"),
    }
    with tempfile.TemporaryDirectory() as folder:
        sizes = [inputs.write(Path(folder), sources, times)[0] for times in (1, 10)]
        for title, (task, file, text) in tasks.items():
            times = []
            for paths in sizes:
                page.goto(f"/analyze?task={task}")
                page.locator("input[type=file]").first.set_input_files(paths[file])
                page.get_by_text(paths[file].name).wait_for()
                times.append(
                    until(page, f"#{task}-result", text, page.get_by_role("button", name="Analyse").click)
                )
            row(title, *map(seconds, times))


def run(sources):
    atlas = open_atlas()
    names = addresses(atlas)[
        np.random.default_rng(0).choice(atlas.data.of_class("lncRNA"), 50, replace=False)
    ].tolist()
    with chromium() as browser, tempfile.TemporaryDirectory() as cache:
        started = time.perf_counter()
        with app_server(LNCLENS_CACHE=cache) as (address, server), watched_page(browser, address) as page:
            ready = time.perf_counter() - started
            loading, _ = timed(lambda: (page.goto("/"), wait_for_map(page)))
            page.wait_for_load_state("networkidle")
            sent = page.evaluate(
                "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize || 0), 0)"
            )
            header("Action", "Runs", "Median", "95th percentile")
            spread("A click on the map, to a filled panel", clicks(page, names))
            page.goto("/analyze")
            box = page.get_by_label("Search")
            box.wait_for()
            spread(
                "Search suggestions",
                [until(page, "header [role=listbox]", name, lambda n=name: box.fill(n)) for name in names],
            )
            pages(page, names[:10])
            recomputations(page)
            uploads(page, sources)
            memory = psutil.Process(server.pid).memory_info().rss
    print(
        f"\nServer ready in {seconds(ready)}; {memory / 1e9:.2f} GB after all of the above. First load: "
        f"{sent / 1e6:.2f} MB, {seconds(loading)}."
    )

"""The pages whose settings recompute something, and the page on accuracy."""

from playwright.sync_api import expect

from tests.support.browser import downloaded, watched_page

CYTOSCAPE = "document.getElementById('network-graph')._cyreg.cy"


def test_clusters_are_recomputed_once_and_only_for_the_user_who_asked(page, browser, app):
    page.goto("/clusters")
    expect(page.locator("main")).to_contain_text("of 500 clusters")
    number = page.locator("#clusters-grid .ag-row[row-index='2'] .ag-cell").first
    number.click()
    expect(page.locator("#cluster-detail h2")).to_have_text(f"Cluster {number.inner_text()}")
    assert b"</text>" in downloaded(page, page.get_by_title("Save cluster terms as SVG"))

    page.get_by_label("Clusters (k)").fill("37")
    expect(page.locator("#job-running")).to_be_visible()
    expect(page.locator("main")).to_contain_text("of 37 clusters")
    with watched_page(browser, app) as other:
        other.goto("/clusters")
        expect(other.locator("main")).to_contain_text("of 500 clusters")
        started = []
        other.on("request", lambda request: "cacheKey" in request.url and started.append(request))
        other.goto(page.url)
        expect(other.locator("main")).to_contain_text("of 37 clusters")
        assert not started


def test_a_slow_old_answer_never_replaces_a_newer_one(page):
    page.goto("/clusters?k=41")
    expect(page.locator("#job-running")).to_be_visible()
    page.get_by_label("Clusters (k)").fill("2000")
    expect(page.locator("main")).to_contain_text("of 2,000 clusters")
    expect(page.locator("#job-running")).to_be_hidden()
    page.wait_for_timeout(1000)
    expect(page.locator("main")).to_contain_text("of 2,000 clusters")


def test_a_new_map_can_be_cancelled(page):
    page.goto("/?neighbours=12")
    page.locator("#job-cancel").click()
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_functions_refit_and_refuse_settings_that_link_nothing(page):
    page.goto("/functions?lncrna=HOTAIRM1")
    expect(page.locator("#functions-result")).to_contain_text("Probability")
    assert b"Shared ancestor" in downloaded(page, page.get_by_title("Save HOTAIRM1 GO graph as SVG"))
    page.get_by_label("Pull of the links").fill("2")
    expect(page.locator("#functions-result")).to_contain_text("α = 2")
    expect(page.locator("#functions-result")).to_contain_text("not calibrated")
    page.get_by_label("Pull of the links").fill("0")
    expect(page.locator(".problem")).to_contain_text("nothing links")


def test_the_network_explains_expands_recomputes_and_exports(page):
    def place(selector, position):
        box = page.locator("#network-graph").bounding_box()
        point = page.evaluate(f"{CYTOSCAPE}.$('{selector}')[0].{position}()")
        return box["x"] + point["x"], box["y"] + point["y"]

    page.set_viewport_size({"width": 1366, "height": 1100})
    page.goto("/network?lncrna=HOTAIR")
    page.wait_for_function(
        f"document.getElementById('network-graph')?._cyreg && {CYTOSCAPE}.nodes().length > 15"
    )
    page.wait_for_timeout(500)
    nodes = page.evaluate(f"{CYTOSCAPE}.nodes().length")
    page.mouse.click(*place('edge[kind = "CLIP model"]', "renderedMidpoint"))
    expect(page.locator("#network-reason")).to_contain_text("Predicted by the CLIP model")
    page.mouse.click(*place("#EZH2", "renderedPosition"))
    page.wait_for_function(f"{CYTOSCAPE}.nodes().length > {nodes}")
    assert b"<graphml" in downloaded(page, page.get_by_title("Save network as GRAPHML"))
    assert b">EZH2</text>" in downloaded(page, page.get_by_title("Save network as SVG"))

    reason = page.locator("#network-list .reason").first
    before = reason.text_content()
    page.get_by_label("Spread (α)").fill("0.9")
    expect(reason).not_to_have_text(before)
    page.get_by_role("slider").first.press("Home")
    page.wait_for_function(f"{CYTOSCAPE}.edges('[kind = \"propagated\"]').length == 0")


def test_accuracy_stands_beside_popularity_and_fits_a_tablet(page):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto("/accuracy")
    expect(page.locator(".callout")).to_have_count(5)
    expect(page.locator(".js-plotly-plot")).to_have_count(10)
    expect(page.locator("main")).to_contain_text("4.4.232")
    assert b">popularity</text>" in downloaded(
        page, page.get_by_title("Save Protein partners precision-recall as SVG")
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 768

from playwright.sync_api import expect

import lnclens
from tests.support.browser import downloaded, point_of, wait_for_map

RANGE = "document.querySelector('.js-plotly-plot')._fullLayout.xaxis.range"
LINES = "document.querySelector('.js-plotly-plot')._fullLayout.shapes.length"


def test_click_a_point_read_its_partners_and_save_the_figure(page):
    page.goto("/?gene=HOTAIR")
    page.wait_for_function(
        f"document.querySelector('.js-plotly-plot')?._fullLayout?.shapes?.length && {RANGE}[1] - {RANGE}[0] "
        "< 8000"
    )
    page.evaluate("dash_clientside.set_props({page: 'map', state: 'gene'}, {data: ''})")
    expect(page.locator(".panel h1")).to_contain_text("What does")
    x, y = point_of(page, "HOTAIR")
    page.mouse.move(x, y)
    for _ in range(8):
        page.mouse.wheel(0, -100)
    page.wait_for_function(f"{RANGE}[1] - {RANGE}[0] < 6000")
    page.wait_for_timeout(500)
    zoom = page.evaluate(RANGE)
    page.mouse.move(*point_of(page, "HOTAIR"), steps=3)
    expect(page.locator(".hovertext")).to_have_text("HOTAIR")
    page.mouse.down()
    page.mouse.up()

    expect(page.locator(".panel h1")).to_contain_text("HOTAIR")
    expect(page.locator(".panel .known", has_text="EZH2")).to_be_visible()
    best = lnclens.partners("HOTAIR", kind="protein", top=1).partner.iloc[-1]
    expect(page.locator(".panel .predicted").first).to_have_text(best)
    page.wait_for_function(f"{LINES} > 5")
    assert page.evaluate(RANGE) == zoom and "gene=HOTAIR" in page.url
    svg = downloaded(page, page.get_by_title("Save map as SVG"))
    assert b">HOTAIR</text>" in svg and b">miRNAs</text>" not in svg


def test_search_zooms_and_the_back_button_returns_to_the_same_view(page):
    page.goto("/")
    wait_for_map(page)
    page.get_by_label("Find on the map").fill("anril")
    expect(page.get_by_role("option").filter(has_text="CDKN2B-AS1")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_function(f"{RANGE}[1] - {RANGE}[0] < 8000")
    page.get_by_text("Full page").click()
    expect(page.get_by_role("heading", name="Protein partners CLIP")).to_be_visible()
    page.go_back()
    expect(page.locator(".panel h1")).to_contain_text("CDKN2B-AS1")


def test_each_colouring_has_a_legend(page):
    page.goto("/?map=umap")
    legend = page.locator(".js-plotly-plot g.legend")
    for choice, entry in (("Cluster", "Clusters 1, 9"), ("Top tissue", "testis")):
        page.locator(".toolbar").get_by_text(choice, exact=True).click()
        expect(legend).to_contain_text(entry)
    page.locator(".segments").get_by_text("GO term").click()
    page.get_by_placeholder("Such as spermatogenesis").fill("spermatogenesis")
    page.keyboard.press("Enter")
    expect(legend).to_contain_text("lncRNAs: spermatogenesis")
    page.get_by_text("My list").click()
    page.get_by_label("Your genes").fill("NEAT1, MALAT1, <script>")
    page.keyboard.press("Tab")
    expect(legend).to_contain_text("2 on the map")
    expect(page.locator("#map-message")).to_contain_text("Left out: <script>")
    assert "MALAT1" not in page.url


def test_the_lasso_gives_members_and_enrichment(page):
    page.goto("/")
    wait_for_map(page)
    page.locator("[data-title='Lasso Select']").click()
    x, y = point_of(page, "RPL3")
    page.mouse.move(x - 20, y - 20)
    page.mouse.down()
    for corner in ((20, -20), (20, 20), (-20, 20)):
        page.mouse.move(x + corner[0], y + corner[1], steps=2)
    page.mouse.up()
    expect(page.locator(".panel li").first).to_contain_text("adjusted p")
    assert b",RPL3,mRNA" in downloaded(page, page.get_by_title("Save region members as CSV"))

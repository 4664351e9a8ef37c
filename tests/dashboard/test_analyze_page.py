from playwright.sync_api import expect

from core.inputs.files import LARGEST_FILE
from core.paths import shipped
from tests.support.browser import downloaded, watched_page


def test_a_list_of_lncrnas(page):
    page.goto("/analyze")
    page.get_by_text("Example: liver").click()
    expect(page.locator("#list-result")).to_contain_text("These are predictions, not annotations")
    assert downloaded(page, page.get_by_title("Save lncRNA sheet as XLSX")).startswith(b"PK")
    assert page.url.endswith("/analyze")


def test_an_uploaded_table_with_other_cut_offs_and_ones_own_sets(page):
    page.goto("/analyze")
    page.locator("input[type=file]").first.set_input_files(
        shipped("data") / "examples" / "rheumatoid_arthritis.csv"
    )
    expect(page.get_by_text("rheumatoid_arthritis.csv")).to_be_visible()
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator("#list-result")).to_contain_text("572 have adj.P.Val < 0.05")
    page.get_by_label("Size at least").fill("1")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#list-result")).to_contain_text("|logFC| ≥ 1")
    page.get_by_text("Example: with my own").click()
    expect(page.locator("#list-result")).to_contain_text("your gene sets")


def test_bad_input_is_explained_and_stays_text(page, tmp_path):
    page.goto("/analyze")
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".problem")).to_contain_text("nothing to analyse")
    page.get_by_label("Genes: paste").fill("NEAT1\nANCR\n<img src=x onerror=alert(1)>\n=1+1")
    page.get_by_role("button", name="Analyse").click()
    expect(page.get_by_text("<img src=x onerror=alert(1)>", exact=True)).to_be_visible()
    assert b"'=1+1" in downloaded(page, page.get_by_title("Save names as CSV"))
    (tmp_path / "large.csv").write_bytes(bytes(LARGEST_FILE + 1))
    page.locator("input[type=file]").first.set_input_files(tmp_path / "large.csv")
    expect(page.locator("#notice")).to_contain_text("over 50 MB")


def test_a_pull_down(page):
    page.goto("/analyze?task=pulldown")
    page.get_by_text("Example:").click()
    expect(page.locator("#pulldown-result")).to_contain_text("Ranked for NEAT1")
    expect(page.get_by_role("heading", name="not assessed")).to_be_visible()


def test_new_transcripts(page):
    page.goto("/analyze?task=transcripts")
    page.get_by_text("Example:").click()
    expect(page.locator("#transcripts-result")).to_contain_text("only roughly")
    assert b">Hotair</text>" in downloaded(page, page.get_by_title("Save transcripts on the map as SVG"))
    page.get_by_label("Sequences: paste").fill(">p53\nMEEPQSDPSVEPPLSQETF")
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".problem")).to_contain_text("looks like a protein")


def test_added_pairs_reach_this_tabs_network_and_no_other(page, browser, app):
    page.goto("/analyze?task=pairs")
    page.get_by_text("Example:").click()
    expect(page.locator("#pairs-result")).to_contain_text("Score after")
    page.get_by_text("See them in the network").click()
    expect(page.locator("#network-title")).to_contain_text("added pairs")
    with watched_page(browser, app) as other:
        other.goto(page.url)
        expect(other.locator("#network-title h2")).to_be_visible()
        expect(other.locator("#network-title")).not_to_contain_text("added pairs")

import pytest
from playwright.sync_api import expect

import lnclens
from dashboard.pages import rna, term
from tests.support.browser import downloaded, watched_page
from tests.support.servers import app_server


def test_a_lncrnas_page_leads_to_its_partners_and_back(page):
    page.goto("/accuracy")
    page.get_by_label("Search").fill("neat1")
    page.keyboard.press("Enter")
    expect(page.locator(".summary")).to_contain_text("NEAT1 is a long non-coding RNA")
    proteins = page.locator("#partners-protein")
    proteins.locator("summary.row").first.press("Enter")
    expect(proteins.locator(".reason").first).to_contain_text("of lncRNAs in CLIP")
    expect(page.locator("#partners-mirna a[href*=pubmed]").first).to_be_visible()
    assert b"NEAT1,SFPQ" in downloaded(page, page.get_by_title("Save NEAT1 protein partners as CSV"))
    for name in ("expression", "locus", "miRNA sites"):
        assert downloaded(page, page.get_by_title(f"Save NEAT1 {name} as PDF")).startswith(b"%PDF")
    assert b"<h2>Methods" in downloaded(page, page.get_by_text("Download report"))

    proteins.get_by_role("link", name="NONO").click()
    expect(page.locator("#partners-lncrna").get_by_role("link", name="NEAT1")).to_be_visible()
    page.locator("#partners-protein .fold > summary").click()
    expect(page.locator("#partners-protein .ag-cell a").first).to_be_visible()
    page.go_back()
    page.locator("#functions summary a").first.click()
    expect(page.get_by_role("link", name="AmiGO")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("/rna/TUG1", "Ensembl classes it as protein coding"),
        ("/rna/miR-21", "hsa-miR-21-3p"),
        ("/rna/NAET1", "try NEAT1"),
        ("/rna/%3Cscript%3Ealert(1)%3C%2Fscript%3E", "<script>alert(1)</script>"),
        ("/rna/EZH2", "not assessed"),
        ("/term/GO:0", "not a current GO term"),
        ("/nowhere", "No such page"),
    ],
)
def test_unusual_addresses_say_what_is_the_matter(page, path, text):
    page.goto(path)
    expect(page.locator("main")).to_contain_text(text)


def test_a_full_atlas_draws_the_pairing(browser, small_atlas):
    partners = lnclens.partners([f"LNC{i}" for i in range(40)], kind="mirna", atlas=small_atlas.folder)
    name = partners[partners.status == "predicted"]["query"].iloc[0]
    with app_server("--atlas", small_atlas.folder) as (address, _), watched_page(browser, address) as page:
        page.goto(f"/rna/{name}")
        page.locator("#partners-mirna summary.row").first.press("Enter")
        expect(page.locator("#partners-mirna pre").first).to_contain_text("||||||")


def test_pages_can_be_built_for_every_sort_of_gene_and_term(atlas):
    genes = atlas.genes[atlas.classes != "other"]
    sorts = genes.groupby(["class", "modelled", genes.symbol == "", genes.start.isna(), genes.papers.isna()])
    for gene in sorts.sample(1, random_state=0).index:
        assert atlas.labels[gene] in str(rna.layout(atlas.ids[gene]))
    for row in atlas.data.terms.sample(10, random_state=0).itertuples():
        assert row.go_id in str(term.layout(row.go_id))

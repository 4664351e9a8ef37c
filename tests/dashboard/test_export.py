import io
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pandas as pd
import pytest
from PIL import Image

from core.queries import maps, network, propagation
from dashboard.export.figures import render
from dashboard.export.graphml import as_graphml
from dashboard.export.report import html_report
from dashboard.export.tables import as_csv, as_xlsx
from dashboard.figures import gene as gene_figures
from dashboard.figures import network as network_figures
from dashboard.figures.map import MapFigure

HOSTILE = ["<script>alert(1)</script>", '=HYPERLINK("x")', "{=1+1}", "@SUM(1)", r"$\frac{$"]


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_the_map_is_vector_with_editable_text_and_keeps_the_zoom(atlas):
    figure = MapFigure(atlas, maps.Settings()).by_term("GO:0007283")
    whole = render(figure, "svg")
    assert b"<image" not in whole and {"testis", "miRNAs", "Probability"} <= set(texts(whole))
    figure["layout"]["xaxis"]["range"] = [0, 1]
    assert "miRNAs" not in texts(render(figure, "svg"))


@pytest.mark.parametrize("width", [89, 183])
def test_files_have_a_journals_width(width):
    figure = gene_figures.bars(["liver"], [1], "TPM")
    image = Image.open(io.BytesIO(render(figure, "png", width)))
    assert image.info["dpi"][0] == pytest.approx(300, abs=0.1) and image.width == pytest.approx(
        width / 25.4 * 300, abs=1
    )
    assert b"FontFile2" in render(figure, "pdf", width)


def test_users_text_stays_text_in_a_figure():
    assert set(HOSTILE) <= set(texts(render(gene_figures.bars(HOSTILE, [1] * 5, "TPM"), "svg")))


def test_users_text_stays_text_in_a_spreadsheet():
    table = pd.DataFrame({"name": HOSTILE, "value": -1.5})
    cells = list(openpyxl.load_workbook(io.BytesIO(as_xlsx(table))).active.rows)[1:]
    assert [(name.value, name.data_type, value.value) for name, value in cells] == [
        (text, "s", -1.5) for text in HOSTILE
    ]
    read = pd.read_csv(io.BytesIO(as_csv(table)))
    assert not read.name.str.match("[=@]").any() and (read.value == -1.5).all()


def test_graphml_holds_the_graph(atlas, gene):
    drawn = network.neighbourhood(atlas, network.View(gene("NEAT1")), propagation.Settings())
    graph = nx.read_graphml(io.BytesIO(as_graphml(network_figures.elements(atlas, drawn))))
    assert (len(graph), graph.number_of_edges()) == (len(drawn.nodes), len(drawn.edges))
    assert graph.edges["NEAT1", "NONO"]["interaction"] == "known"


def test_a_report_needs_nothing_else_and_escapes_the_atlass_text(atlas, gene, monkeypatch):
    monkeypatch.setitem(atlas.manifest, "recipe", HOSTILE[0])
    page = html_report(atlas, gene("NEAT1"))
    assert page.count('src="data:image/svg+xml') == page.count("src=") == 5 and "<script" not in page
    assert all(part in page for part in ("SFPQ", "Neurocomputing", atlas.id, "4.4.232", "batch_size"))

"""A lncRNA's report: one HTML file that needs nothing else."""

import base64
from importlib.metadata import version

from jinja2 import Environment

from core.atlas.load import Atlas
from core.paths import shipped
from core.queries import accuracy, clusters, coverage, functions, network, propagation, similar
from core.queries.rows import PREDICTED
from dashboard import wording
from dashboard.export.figures import render
from dashboard.figures import network as network_figures
from dashboard.figures import terms as term_figures
from dashboard.figures.style import Figure
from dashboard.profile import TITLES, Profile


def html_report(atlas: Atlas, lncrna: int) -> str:
    profile = Profile(atlas, lncrna)
    predicted = profile.functions[profile.functions.status == PREDICTED]
    figures = {
        "expression": profile.expression_figure(),
        "locus": profile.locus_figure(),
        "mirna": profile.sites_figure(),
        "functions": term_figures.predictions(predicted) if len(predicted) else None,
    }
    if atlas.has("propagation/labels"):
        graph = network.neighbourhood(atlas, network.View(lncrna), propagation.Settings())
        figures["protein"] = (
            network_figures.printable(network_figures.elements(atlas, graph)) if len(graph.edges) else None
        )
    environment = Environment(autoescape=True, trim_blocks=True)
    environment.filters |= {"percent": wording.percent, "times": wording.times}
    return environment.from_string(
        (shipped("assets") / "report.html.jinja").read_text(encoding="utf-8")
    ).render(
        profile=profile,
        gene_id=atlas.ids[lncrna],
        titles=TITLES,
        images={name: _image(figure) for name, figure in figures.items() if figure},
        function_note=functions.note(atlas, lncrna, profile.functions),
        similar=similar.similar(atlas, lncrna),
        similar_note=similar.note(atlas, lncrna),
        cluster=clusters.cluster_of(atlas, lncrna),
        left_out=coverage.left_out(atlas, "interactions"),
        scores=wording.SCORES,
        headlines=accuracy.headlines(atlas),
        sources=accuracy.sources(atlas),
        manifest=atlas.manifest,
        version=version("lnclens"),
    )


def _image(figure: Figure) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(render(figure, "svg")).decode()

"""Each feature through Python (atlas already open) and the command line (a fresh process)."""

import subprocess
import sys
import tempfile
from pathlib import Path

import lnclens
from benchmarks import inputs
from benchmarks.measure import header, row, seconds, timed


def features(paths, names, folder):
    return {
        "lookup: 1, 10 names": (lambda: lnclens.lookup(names), ["lookup", *names]),
        "partners: 1, 10": (lambda: lnclens.partners(names), ["partners", *names]),
        "functions: 1, 10": (lambda: lnclens.functions(names), ["functions", *names]),
        "similar: 1, 10": (lambda: lnclens.similar(names), ["similar", *names]),
        "term: top 50, 500": (
            lambda: lnclens.term("GO:0006954", top=50 * len(names)),
            ["term", "GO:0006954", "--top", 50 * len(names)],
        ),
        "report": (
            lambda: lnclens.report(names[0], folder / "report.html"),
            ["report", names[0], "-o", folder / "report.html"],
        ),
        "enrich: 6,000, 60,000 rows": (lambda: lnclens.enrich(paths["table"]), ["enrich", paths["table"]]),
        "sheet: 6,000, 60,000 rows": (lambda: lnclens.sheet(paths["table"]), ["sheet", paths["table"]]),
        "pulldown: 100, 1,000": (
            lambda: lnclens.pulldown("NEAT1", paths["proteins"]),
            ["pulldown", "NEAT1", paths["proteins"]],
        ),
        "add-pairs: 50, 500": (lambda: lnclens.add_pairs(paths["own"]), ["add-pairs", paths["own"]]),
        "predict: 100, 1,000": (lambda: lnclens.predict(paths["fasta"]), ["predict", paths["fasta"]]),
        "propagate: 500, 5,000 lncRNAs": (
            lambda: lnclens.propagate(paths["pairs"]),
            ["propagate", paths["pairs"]],
        ),
    }


def run(sources):
    with tempfile.TemporaryDirectory() as name:
        sizes = [features(*inputs.write(Path(name), sources, times), Path(name)) for times in (1, 10)]
        header("Feature: usual size, ten times", "Python", "Python, 10x", "Command line", "Command line, 10x")
        for feature in sizes[0]:
            repeats = 1 if feature.startswith("propagate") else 2
            in_python = [timed(size[feature][0], repeats)[0] for size in sizes]
            commands = [[sys.executable, "-m", "lnclens", *map(str, size[feature][1])] for size in sizes]
            in_shell = [
                timed(lambda c=command: subprocess.run(c, check=True, capture_output=True), repeats)[0]
                for command in commands
            ]
            row(feature, *map(seconds, in_python + in_shell))

import io
import socket
import subprocess
import sys

import pandas as pd
import pytest

from lnclens.cli import main

PARTNERS = "query partner partner_id kind status support probability lift method evidence"


@pytest.fixture
def run(monkeypatch, capsys):
    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["lnclens", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0, *capsys.readouterr()

    return command


@pytest.mark.parametrize(
    ("arguments", "columns"),
    [
        ("lookup NEAT1 nonsense", "query status gene_id symbol class matched_by note"),
        ("partners NEAT1 MALAT1 --kind protein --top 2", PARTNERS),
        ("functions HOTAIRM1 --aspect mf", "query go_id term aspect status probability lift method evidence"),
        ("similar XIST", "query gene_id symbol class similarity"),
        (
            "enrich data/examples/rheumatoid_arthritis.csv --library reactome",
            "term_id term overlap size p_value adjusted_p genes",
        ),
        ("predict data/examples/mouse_lncrnas.fa --kind protein", PARTNERS),
    ],
)
def test_a_table_goes_to_standard_output_as_tsv(run, arguments, columns):
    code, out, _ = run(*arguments.split())
    table = pd.read_csv(io.StringIO(out), sep="\t")
    assert code == 0 and list(table) == columns.split() and len(table)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("partners NAET1", "try NEAT1"),
        ("partners ANCR", "DANCR"),
        ("partners NEAT1 --kind lipid", "protein, mirna"),
        ("partners NEAT1 --top -1", "whole number"),
        ("partners --nonsense", "No such option"),
        ("partners NEAT1 --atlas /no/such/atlas", "no atlas"),
        ("enrich /no/such/file", "Cannot open"),
        ("report TP53 -o report.html", "not a lncRNA"),
        ("build bundled --sources /no/such/folder --out /no/such/atlas", "--sources"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, arguments, message):
    code, out, err = run(*arguments.split())
    (line,) = [line for line in err.splitlines() if not line.endswith("started")]
    assert (code, out) == (2, "") and message in line


def test_a_formula_stays_text(run):
    assert run("lookup", '=HYPERLINK("x")\t1')[1].splitlines()[1].startswith("\"'=HYPERLINK")


def test_licences_are_shown_before_anything_is_downloaded(run, served, tmp_path):
    upstream, recipe = served
    upstream.faults["mature.fa"] = 404
    code, _, err = run("build", recipe, "--out", tmp_path / "atlas")
    assert code == 2 and err.index("HMDD (4): academic use only") < err.index("downloading") < err.index(
        "miRBase could not"
    )


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [
            sys.executable,
            "-m",
            "lnclens",
            "serve",
            "--no-browser",
            "--port",
            str(taken.getsockname()[1]),
        ]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 2 and "is in use" in ended.stderr and len(ended.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import lnclens.cli", "numpy pandas dash"),
        (
            "from dashboard import app; app.create_app()\n"
            "from dashboard.pages import map, network, rna, term; rna.layout('NEAT1'); "
            "term.layout('GO:0007283')\n"
            "map.describe('NEAT1', None); network.draw('NEAT1', '', None, 11, 0, 0.5, 5, *[0.2] * 5)",
            "torch umap sklearn numba matplotlib",
        ),
    ],
)
def test_nothing_heavy_is_imported(code, heavy):
    check = f"{code}\nimport sys; print([name for name in {heavy.split()} if name in sys.modules])"
    assert (
        subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout
        == "[]\n"
    )

"""An installed copy runs from anywhere, and writes nothing into the install."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import requests

from tests.support.servers import app_server

ROOT = Path(__file__).parents[2]
PIP = ["-m", "pip", "--quiet"]


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_copy_serves_its_styles_and_its_atlas(kind, tmp_path):
    if kind == "git" and not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    origin = f"git+{ROOT.as_uri()}" if kind == "git" else ROOT
    subprocess.run(
        [
            sys.executable,
            *PIP,
            "wheel",
            "--no-deps",
            "--no-build-isolation",
            "--no-cache-dir",
            "-w",
            tmp_path,
            origin,
        ],
        check=True,
    )
    venv.create(tmp_path / "env")
    python, site = (tmp_path / "env" / "bin" / "python", next((tmp_path / "env").glob("lib/*/site-packages")))
    subprocess.run(
        [sys.executable, *PIP, "--python", python, "install", "--no-deps", *tmp_path.glob("*.whl")],
        check=True,
    )
    # The dependencies are borrowed. A path added this way does not bring the checkout with it.
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    installed = {path: path.stat().st_mtime for path in site.rglob("*")}
    assert not (site / "assets").exists() and not (site / "data").exists()

    where = subprocess.run(
        [python, "-c", "import core; print(core.__file__)"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    assert where.stdout.startswith(str(site))
    with app_server(python=python, cwd=tmp_path) as (address, _):
        assert "--ink" in requests.get(f"{address}/assets/frame.css").text
        assert "NONO" in requests.get(f"{address}/report/NEAT1").text
    assert {path: path.stat().st_mtime for path in site.rglob("*")} == installed

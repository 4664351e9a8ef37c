"""The manual's examples run."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.S)


@pytest.fixture(autouse=True)
def _beside_the_examples(tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)


def test_the_python_examples():
    examples, names = blocks("docs/python.md", "python"), {}
    for example in examples:
        exec(example, names)
    assert len(examples) >= 3 and "NONO" in set(names["partners"].partner)


@pytest.mark.parametrize("command", blocks("docs/command-line.md", "sh")[0].splitlines())
def test_the_command_line_examples(command):
    ended = subprocess.run(
        [sys.executable, "-m", *shlex.split(command, comments=True)], capture_output=True, text=True
    )
    assert ended.returncode == 0 and (len(ended.stdout.splitlines()) > 1 or "Wrote" in ended.stderr)


def test_the_tour_quotes_what_the_model_says_of_hotairm1():
    import lnclens

    tour = (ROOT / "docs" / "tour.md").read_text()
    for row in lnclens.functions("HOTAIRM1", top=4).itertuples():
        assert f"| {row.term} | {row.probability:.0%} | {row.lift:.0f}× |" in tour


def test_every_link_between_pages_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"

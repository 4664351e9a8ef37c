"""`python -m benchmarks --sources DIR [SUITE ...]` prints a Markdown table for each suite."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

SUITES = ("lplnp", "mprnmf", "rna2rna", "interfaces", "browser", "load")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; default: all")
    parser.add_argument("--sources", type=Path, required=True)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ.setdefault("LNCLENS_CACHE", cache)
        for suite in arguments.suites or SUITES:
            print(f"\n## {suite}\n", flush=True)
            import_module(f"benchmarks.{suite}").run(arguments.sources)

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
SOURCES ?= ../shared/data

.PHONY: run test lint bench atlas

run: .venv/.app
	$(BIN)/lnclens serve $(ARGS)

test: .venv/.dev .venv/.browser
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/.dev .venv/.browser
	$(BIN)/python -m benchmarks --sources $(SOURCES) $(ARGS)

atlas: .venv/.app
	$(BIN)/lnclens build bundled --sources $(SOURCES) --out data/atlas --redistributable

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing lnclens in .venv. The first time takes a few minutes."
	$(INSTALL) --editable .
	touch $@

.venv/.dev: .venv/.app
	$(INSTALL) --editable ".[server,dev]"
	touch $@

# Debian's Chromium and Redis where apt is at hand; elsewhere, Playwright's own Chromium.
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)
.venv/.browser: .venv/.dev
	command -v chromium >/dev/null && command -v redis-server >/dev/null \
	  || { command -v apt-get >/dev/null && $(SUDO) apt-get update -qq \
	       && $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium redis-server >/dev/null; } \
	  || command -v chromium >/dev/null \
	  || $(BIN)/playwright install chromium
	touch $@

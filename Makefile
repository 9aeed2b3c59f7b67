PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test stills bench setup setup-dev
# Two installs into one .venv must not overlap.
.NOTPARALLEL:

demo: setup
	$(BIN)/kmeans-clips demo

test: setup-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto

stills: setup-dev
	$(BIN)/python tests/stills.py

bench: setup-dev
	$(BIN)/python benchmarks/run.py

setup:
	@PYTHON="$(PYTHON)" sh scripts/setup.sh

setup-dev:
	@PYTHON="$(PYTHON)" sh scripts/setup.sh dev

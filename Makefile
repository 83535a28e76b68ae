PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test lint bench docs

demo: $(VENV)/.runs
	$(BIN)/onrecord demo

test: $(VENV)/.tests
	$(BIN)/pytest -n auto -q

lint: $(VENV)/.lints
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright --pythonpath $(BIN)/python
	$(BIN)/lint-imports

bench: $(VENV)/.tests
	$(BIN)/python tests/benchmarks/start_up.py
	$(BIN)/python tests/benchmarks/append_speed.py
	$(BIN)/python tests/benchmarks/ledger_speed.py
	$(BIN)/python tests/benchmarks/postgres_workers.py

docs: $(VENV)/.runs
	$(BIN)/python tests/command_reference.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runs: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

$(VENV)/.tests: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[test]'
	touch $@ $(VENV)/.runs

$(VENV)/.lints: $(VENV)/.tests
	$(INSTALL) --editable '.[test,lint]'
	touch $@

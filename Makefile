PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test deep lint bench

demo: $(READY)
	$(BIN)/floorcall demo

test: $(READY)
	$(BIN)/pytest -q -n auto

deep: $(READY)
	HYPOTHESIS_PROFILE=deep $(BIN)/pytest -q -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

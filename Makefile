# `make test PURE=1` runs the engine as plain Python, and so skips two minutes of compiling.
# PINS=FILE holds dependencies to the versions in that file.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready-$(if $(PURE),pure,compiled)
COMPILED := $(shell find . -name '*.so' -not -path './.*' -not -path './build/*')
COMPILED_FROM := $(wildcard $(addsuffix .py,$(basename $(basename $(COMPILED)))))

.PHONY: demo test deep lint docs bench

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

docs: $(READY)
	$(BIN)/python -m docs.generate

bench: $(READY)
	$(BIN)/python -m benchmarks.run $(FILES)

$(READY): pyproject.toml setup.py $(COMPILED_FROM)
	@rm -f $(COMPILED) $(VENV)/.ready-*
	$(PYTHON) -m venv $(VENV)
	FLOORCALL_PURE=$(PURE) $(BIN)/python -m pip install --quiet --editable ".[dev]" $(if $(PINS),--constraint "$(PINS)")
	touch $@

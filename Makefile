# `make test PURE=1` runs the engine as plain Python, and so skips two minutes of compiling.
# PINS=FILE holds dependencies to the versions in that file.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet
READY := $(VENV)/.ready-$(if $(PURE),pure,compiled)
COMPILED := $(shell find . -name '*.so' -not -path './.*' -not -path './build/*')
COMPILED_FROM := $(wildcard $(addsuffix .py,$(basename $(basename $(COMPILED)))))

.PHONY: demo test deep lint docs bench

demo: $(or $(wildcard $(VENV)/.ready-*),$(VENV)/.ready-demo)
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

# The demo installs floorcall alone, uncompiled, unless something fuller is already there.
$(VENV)/.ready-demo: INSTALL = FLOORCALL_PURE=1 $(PIP) --no-compile --editable .
$(VENV)/.ready-pure: INSTALL = FLOORCALL_PURE=1 $(PIP) --editable ".[dev]"
$(VENV)/.ready-compiled: INSTALL = $(PIP) --editable ".[dev]"

$(addprefix $(VENV)/.ready-,demo pure compiled): pyproject.toml setup.py $(COMPILED_FROM)
	@rm -f $(COMPILED) $(VENV)/.ready-*
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) $(if $(PINS),--constraint "$(PINS)")
	touch $@

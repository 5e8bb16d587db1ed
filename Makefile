PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

IS_SUPPORTED := -c "import sys; sys.exit(sys.version_info < (3, 15))"

.PHONY: run test test-long check test-install bench check-python

run: .venv/app-installed
	@$(BIN)/quizapp

test: .venv/tools-installed
	$(BIN)/python -m pytest -q -n auto

test-long: .venv/tools-installed
	QUIZAPP_LONG_TESTS=1 $(BIN)/python -m pytest -q -n auto

check: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-install: check-python
	$(PYTHON) .ci/try_installs.py

bench: .venv/tools-installed
	$(BIN)/python benchmarks/run.py $(AREAS)

check-python:
	@$(PYTHON) $(IS_SUPPORTED) 2>/dev/null || { \
	  echo "quizapp needs Python 3.15 or later, and '$(PYTHON)' is $$($(PYTHON) --version 2>/dev/null || echo missing)."; \
	  echo "Install it, then name it if it is not the default: make run PYTHON=python3.15"; \
	  exit 1; } >&2

# An environment that an older Python created is replaced.
.venv/pyvenv.cfg: .python-version
	@$(BIN)/python $(IS_SUPPORTED) 2>/dev/null || { $(MAKE) --silent check-python && $(PYTHON) -m venv --clear .venv; }
	@touch $@

.venv/app-installed: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

# Compiling the oracles' thousands of modules up front would double the wait.
.venv/tools-installed: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --editable '.[dev]'
	@touch $@ .venv/app-installed

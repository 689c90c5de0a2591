PYTHON ?= python3
DATA ?= ../shared/data
TEST_SERVERS ?= $(HOME)/.cache/yingda-test-servers
export TEST_SERVERS

BIN := .venv/bin

.PHONY: run test test-all test-servers lint wheel bench

run: .venv/installed
	$(BIN)/yingda serve --demo $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -m "not installed" $(ARGS)

# Adds the tests that need real servers, large models or a browser. Run `make test-servers` once first.
test-all: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

test-servers: .venv/installed-dev
	mkdir -p "$(TEST_SERVERS)"
	set -e; for script in scripts/servers/*.sh; do bash $$script "$(TEST_SERVERS)"; done

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/installed-dev
	bash scripts/check-install.sh

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks --data $(DATA) --write $(ARGS)

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Yingda needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --disable-pip-version-check -e .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --disable-pip-version-check -e '.[dev]'
	$(BIN)/python -m compileall -q src
	touch $@ .venv/installed

PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000

BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -c constraints.txt -e .
NPM := cd frontend && $(BIN)/npm
FRONTEND := spider_site/static/dist/manifest.json
TRANSLATIONS := spider_site/locale/it/LC_MESSAGES/django.mo

.PHONY: run test test-packaging check build browser lock

run: build
	@$(BIN)/spider serve --host $(HOST) --port $(PORT)

test: .venv/dev build browser
	$(NPM) test
	$(BIN)/pytest
	$(BIN)/python -m tests.on_postgres

test-packaging: .venv/dev
	$(BIN)/pytest tests/packaging

check: .venv/dev frontend/node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM) run check

build: $(FRONTEND) $(TRANSLATIONS)

browser: .venv/dev
	@test -n "$$SPIDER_CHROMIUM" || command -v chromium >/dev/null \
		|| $(BIN)/playwright install chromium

lock: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --group dev -o constraints.txt

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Spider needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.venv/run: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --group build
	@touch $@

.venv/dev: .venv/run
	$(INSTALL) --group dev
	@touch $@

frontend/node_modules/.package-lock.json: frontend/package-lock.json | .venv/run
	$(NPM) ci --ignore-scripts --no-fund --no-audit

$(FRONTEND): frontend/node_modules/.package-lock.json frontend/vite.config.ts \
		$(shell find frontend/src frontend/public -type f) | .venv/run
	$(NPM) run --silent build -- --logLevel warn

$(TRANSLATIONS): $(wildcard spider_site/locale/*/LC_MESSAGES/*.po) | .venv/run
	$(BIN)/python hatch_build.py

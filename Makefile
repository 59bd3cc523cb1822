ifdef PYTHON
export UV_PYTHON := $(PYTHON)
endif
PYTHON ?= python3
UV := .tools/bin/uv
BIN := .venv/bin
PO := locale/fr/LC_MESSAGES/django.po
IN_PARALLEL := --numprocesses auto --maxprocesses 4 --dist loadfile
SLOW := tests/hosting tests/releases
STORING := admin both_games core packs roster/browse roster/edit teambuilder skirmish/warbands api/test_pack_routes.py

.PHONY: run install test test-all test-postgresql lint format bench messages wheel check-wheel compile setup

EXTRAS := --extra hosting

run: EXTRAS := $(if $(DATABASE_URL)$(REDIS_URL),$(EXTRAS))
run: install
	$(BIN)/escouade serve $(ARGS)

install: $(UV)
	$(UV) sync --quiet --frozen --no-dev --group compile --inexact $(EXTRAS)
	$(BIN)/python -m scripts.compile_engine

test: compile
	$(BIN)/pytest $(or $(ARGS),$(IN_PARALLEL) $(addprefix --ignore=,$(SLOW) tests/browser))

# Also the tests that start servers, databases and browsers. The browser's run apart, so that their waits do not time out.
test-all: test
	$(BIN)/pytest $(IN_PARALLEL) $(SLOW)
	$(BIN)/pytest $(IN_PARALLEL) tests/browser

# What stores anything, again. The tests start a PostgreSQL of their own.
test-postgresql: compile
	TEST_DATABASE=postgresql $(BIN)/pytest $(IN_PARALLEL) $(or $(ARGS),$(addprefix tests/,$(STORING)))

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint --lint templates
	$(BIN)/lint-imports
	$(BIN)/mypy

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: compile
	$(BIN)/python -m bench $(ARGS)

# Needs GNU gettext. Sorted, so that moving code does not change the file. The next `make` of anything compiles the result.
messages: setup
	$(BIN)/python manage.py makemessages --locale fr --no-location --no-obsolete --no-wrap --ignore tests --ignore bench
	msgcat --sort-output --no-wrap $(PO) | grep -v '^"POT-Creation-Date' > $(PO).new && mv $(PO).new $(PO)

# One wheel has the engine compiled for this Python and platform, and the other runs anywhere.
wheel: $(UV)
	$(UV) build --quiet --clear
	ESCOUADE_COMPILED=off $(UV) build --quiet --wheel

# uv builds the wheel from the sdist, so this checks both.
check-wheel: wheel
	$(PYTHON) scripts/check_install.py dist/*-cp3*.whl

compile: setup
	$(BIN)/python -m scripts.compile_engine

setup: $(UV)
	$(UV) sync --quiet --locked --all-extras

# uv gets an environment of its own, since it rebuilds .venv at will.
$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet "uv>=0.13,<0.14"

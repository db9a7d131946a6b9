PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
SCRIPTS = xword_cp/pages/*/*.js tests/pages/*.mjs .ci/*.js
# The tests start the program dozens of times, so they keep its bytecode even where that is off.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/pytest
KERNEL = $(wildcard xword_cp/engine/kernel/*.py xword_cp/engine/kernel/jit/*.py)

.PHONY: all demo test test-full test-lowest lint benchmark clean

all: ex14q1

ex14q1: $(VENV)/compiled
	ln -sf $(BIN)/ex14q1 $@

demo: $(VENV)/compiled
	$(BIN)/xword-cp solve english puzzles/themed-15.txt --min-score 35

test: $(VENV)/installed-dev
	$(PYTEST)

# The same tests on larger random samples, and those that are marked slow.
test-full: $(VENV)/installed-dev
	$(PYTEST) --full

# The lowest version of each dependency that pyproject.toml allows, on a few of the tests.
test-lowest: $(VENV)/installed-dev
	$(PYTHON) -m venv --clear $(VENV)/lowest
	$(BIN)/python scripts/lowest_versions.py > $(VENV)/lowest/constraints.txt
	$(VENV)/lowest/bin/python -m pip install --quiet -c $(VENV)/lowest/constraints.txt \
		--editable '.[cluster]' pypdf pytest pytest-xdist
	$(VENV)/lowest/bin/pytest tests/formats tests/wordsearch tests/tasks/test_fill.py \
		tests/cli/test_solve.py tests/cli/test_batch.py tests/cli/test_cluster.py tests/store \
		tests/editor/test_guards.py tests/editor/test_keeping.py tests/engine/test_machine.py

lint: $(VENV)/installed-dev .ci/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.js $(SCRIPTS)
	.ci/node_modules/.bin/prettier --check --print-width 100 $(SCRIPTS)

benchmark: $(VENV)/installed-dev
	$(BIN)/python scripts/benchmark.py english puzzles

clean:
	rm -rf $(VENV) ex14q1 .ci/node_modules

.ci/node_modules: .ci/package.json
	npm install --prefix .ci --no-package-lock --silent
	touch $@

$(VENV)/installed: pyproject.toml
	@$(PYTHON) scripts/check_python.py
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

# Everything that a first command would otherwise wait for.
$(VENV)/compiled: $(VENV)/installed $(KERNEL)
	$(BIN)/python -m compileall -q xword_cp
	$(BIN)/python scripts/compile_kernel.py
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

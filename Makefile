PYTHON ?= python3
BIN := .venv/bin

.PHONY: play sd-card test test-slow test-pi lint manual pictures catalogues board case benchmark

play: .venv/.play
	$(BIN)/farkle sim --open $(ARGS)

sd-card:
	@$(PYTHON) -B systemd/sd_card.py "$(CARD)" $(if $(PANEL),--panel "$(PANEL)") $(if $(COUNTRY),--country "$(COUNTRY)")

test: .venv/.dev .venv/.axe
	$(BIN)/pytest -n 4 --dist worksteal -m 'not slow' $(ARGS)

test-slow: .venv/.dev .venv/.axe
	$(BIN)/pytest -n 4 --dist worksteal -m slow $(ARGS)

test-pi: .venv/.dev
	$(BIN)/python -m pytest -p tests.virtual_pi.plugin -v -n auto --maxprocesses 4 --dist loadgroup tests/virtual_pi/check_*.py $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

manual: .venv/.dev
	$(BIN)/python -m tools.manual

pictures: .venv/.dev
	$(BIN)/pytest -q tests/device/test_screens.py --update-goldens
	$(BIN)/python -m tools.build_guide
	$(BIN)/python -m tools.pictures
	$(BIN)/python -m tools.moments
	$(BIN)/python -m tools.case.views

catalogues: .venv/.dev
	$(BIN)/python -m tools.catalogues $(ARGS)

board: .venv/.dev
	$(BIN)/python -m tools.board
	$(BIN)/python -m tools.build_guide

case: .venv/.dev
	$(BIN)/python -m tools.case $(ARGS)

benchmark: .venv/.dev
	$(BIN)/python -m tools.benchmark $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	$(BIN)/python -m compileall -q farkle farkle_tables device
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q farkle farkle_tables device
	@touch $@ .venv/.play

# The accessibility checker. Without npm its tests skip.
.venv/.axe: Makefile | $(BIN)/pip
	if command -v npm >/dev/null; then \
	    npm install --silent --prefix .venv --no-save --ignore-scripts axe-core@4.14.1 && touch $@; \
	fi

PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint benchmark

run: .venv/installed
	$(BIN)/python manage.py start $(ARGS)

demo: .venv/installed
	$(BIN)/python manage.py start --demo $(ARGS)

test: .venv/installed-dev .venv/browser
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("healthqa needs Python 3.11 or later; name one, as in: make run PYTHON=python3.13" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch .venv/installed $@

# The browser tests use an installed Chromium or Chrome. Without one they get Debian's, which brings
# its system libraries but needs root, or else Playwright's own.
.venv/browser: | .venv/installed-dev
	command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| test -n "$$HEALTHQA_BROWSER" \
		|| { test "$$(id -u)" = 0 && grep -qsx ID=debian /etc/os-release && apt-get update -qq \
			&& DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null; } \
		|| $(BIN)/playwright install --only-shell chromium
	touch $@

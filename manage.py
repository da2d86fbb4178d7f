#!/usr/bin/env python
"""The same program as the installed `healthqa` command."""

import sys
from importlib.util import find_spec

if __name__ == "__main__":
    if find_spec("django") is None:
        sys.exit("healthqa is not installed here; run `make run`, or `. .venv/bin/activate` first.")
    from healthqa.cli import main

    main()

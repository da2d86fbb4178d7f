#!/usr/bin/env python
"""The same program as the installed `healthqa` command."""

from healthqa.cli import main

if __name__ == "__main__":
    main()

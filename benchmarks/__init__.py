"""Times healthqa through the interfaces that people use. Run `python -m benchmarks --help`."""

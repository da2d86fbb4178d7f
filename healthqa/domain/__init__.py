"""The shared words. Nothing here reads a clock, a file or a database."""

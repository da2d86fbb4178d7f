"""The number check: where each quantity in an answer came from."""

"""Export file in, batch out: one sub-package a source."""

"""Simulated people with known truth, written out as real export files."""

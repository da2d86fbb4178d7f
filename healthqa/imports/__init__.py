"""Runs an import, whichever way the file arrived."""

"""Finds, starts and stops the private PostgreSQL server."""

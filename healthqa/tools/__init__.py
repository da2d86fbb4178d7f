"""The thirteen read-only tools."""

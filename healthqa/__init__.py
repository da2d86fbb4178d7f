"""Answers a person's questions about their own health."""

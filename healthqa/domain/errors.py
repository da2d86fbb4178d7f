"""Failures that the person can do something about."""


class HealthqaError(Exception):
    """Its message is shown as it is, so it is one sentence naming the cause and the fix."""

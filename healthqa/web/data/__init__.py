"""The Data page, and every way that data arrives over HTTP."""

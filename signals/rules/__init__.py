"""One module a rule. Each ends with its `SIGNAL`."""

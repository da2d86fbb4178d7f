"""History in, verdict out: one module a rule, on shared measures."""

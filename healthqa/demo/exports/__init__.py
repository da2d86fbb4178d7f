"""A simulated person written out as the files that the real apps make."""

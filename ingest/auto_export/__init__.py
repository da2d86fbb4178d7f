"""The Health Auto Export app's JSON and CSV, as files and as pushes."""

"""Settings, the first run and setting up a phone."""

"""Runs the signals, and replays them over history."""

"""Liftosaur: its JSON and CSV exports, Liftohistory text, and its API."""

"""Figures that signals, tools and pages share."""

"""Tells people and machines the verdicts."""

"""Decides whether two outputs are the same answer."""

"""Runs one program under limits, and leaves nothing of it running."""

"""What every step needs, and what knows nothing of judging."""

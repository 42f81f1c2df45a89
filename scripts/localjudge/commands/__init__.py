"""The two commands. Each turns its command line into typed values, and then does what they ask."""

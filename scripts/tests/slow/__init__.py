"""The tests that CI runs and test.sh leaves out."""

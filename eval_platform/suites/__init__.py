"""Regression suites, and training pairs from production."""

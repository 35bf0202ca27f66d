"""Rubrics, judge backends, the runner and the ledger of paid calls."""

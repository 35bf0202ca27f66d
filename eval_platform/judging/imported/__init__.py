"""The judge that is another tool: its verdicts are imported."""

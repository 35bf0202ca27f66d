"""A suite's cases, and the files that people keep them in."""

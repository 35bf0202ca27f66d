"""Questions that code can answer; shared by signals, suites and the gate."""

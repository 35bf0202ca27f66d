"""Looking at the judge itself, for `doctor`, `judge audit` and `compare`."""

"""Great Expectations suites that guard each stage."""

"""A suite run as JSON, JUnit XML, and text or Markdown."""

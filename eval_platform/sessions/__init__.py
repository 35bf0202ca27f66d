"""The session model, the private store of raw sessions, and one reader per format."""

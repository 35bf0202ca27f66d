"""The prompt reviewer."""

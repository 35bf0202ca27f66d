"""A seeded generator of synthetic conversations and labels."""

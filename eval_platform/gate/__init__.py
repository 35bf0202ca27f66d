"""Checking a reply before the customer sees it."""

"""Finding and masking personal data, and erasing a person."""

"""Taking sessions and JSON apart into texts, each with what its key says about it."""

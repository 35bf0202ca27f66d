"""The judge that is a language model: which calls a session needs, and making them for whole days."""

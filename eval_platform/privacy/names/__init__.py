"""People's names, which only the lexicon and their context give away."""

"""The judge that needs no model provider: classifiers learnt from labels."""

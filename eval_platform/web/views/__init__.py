"""What the pages show, read from the marts and the ledger. Nothing here knows of HTTP."""

"""What `runner` and `batch_desk` are made of: requests, tries, prices and the ledger of paid calls."""

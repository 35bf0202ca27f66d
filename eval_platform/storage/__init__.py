"""Table schemas, partitions on disk, the ledger and the marts."""

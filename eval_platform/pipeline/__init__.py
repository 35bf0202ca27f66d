"""What is stale, and how a stage is built, checked and published. Knows nothing of Dagster."""

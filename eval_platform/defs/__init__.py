"""Dagster only: assets, checks, jobs, schedules and sensors."""

"""Corrected rates, signals, drift and alerts."""

"""Fits the model of the watch to simulated games."""

"""Plays whole games with the habits of real players, and films them with exact truth."""

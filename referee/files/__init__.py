"""Folders, settings, reading text, and replacing a file in one step. It knows nothing of the game."""

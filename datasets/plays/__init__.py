"""Whole games as plays alone: a table with its lapses, and a camera with its faults."""

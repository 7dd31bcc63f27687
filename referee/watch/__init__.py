"""Sightings over time become plays: flips, scrambles, pickups and hovers. Knows nothing of models or sound."""
